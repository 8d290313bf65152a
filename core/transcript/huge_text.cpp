#include "core/transcript/huge_text.h"

namespace sightglass {
namespace {

constexpr size_t usualPartSize = 128 * 1024;

/// Looks only backwards, so that a cut stays where it is while the text grows.
size_t startOfPart(const PagedText &text, size_t number)
{
    constexpr size_t reach = 2000;
    if (number == 0 || number >= partCountOf(text))
        return number == 0 ? 0 : text.size();
    const size_t from = number * usualPartSize - reach;
    const std::string near = text.read(from, reach + 1);
    for (const char boundary : {'\n', ' ', ','}) {
        if (const size_t found = near.rfind(boundary, reach - 1); found != std::string::npos)
            return from + found + 1;
    }
    return from + text.slice(from).opening(reach).size();
}

} // namespace

bool hasHugeText(const Row &row)
{
    if (row.as<TextRow>() || row.as<ReasoningRow>() || row.as<PreviewRow>())
        return row.text.size() > longestWholeMessage;
    return (row.as<ToolRow>() || row.as<SubagentRow>()) && row.text.size() > longestWholeData;
}

std::vector<PagedText> hugeTextsOf(const Row &row)
{
    std::vector<PagedText> texts;
    if (hasHugeText(row))
        texts.push_back(row.text);
    if (const auto *tool = row.as<ToolRow>(); tool && tool->result && tool->result->size() > longestWholeData)
        texts.push_back(*tool->result);
    if (const auto *subagent = row.as<SubagentRow>(); subagent && subagent->result.size() > longestWholeData)
        texts.push_back(subagent->result);
    return texts;
}

size_t partCountOf(const PagedText &text)
{
    return (text.size() + usualPartSize - 1) / usualPartSize;
}

PagedText partOf(const PagedText &text, size_t number)
{
    const size_t start = startOfPart(text, number);
    return text.slice(start, startOfPart(text, number + 1) - start);
}

} // namespace sightglass
