#include "core/transcript/output_rows.h"

#include "core/transcript/row_writer.h"

namespace sightglass {
namespace {

constexpr std::string_view outputIdPrefix = "sightglass.output.";

bool isLongText(const Json &value)
{
    constexpr size_t longestLine = 80;
    return value.string().size() > longestLine || value.string().find('\n') != std::string::npos;
}

/// No line of JSON begins with a backtick, so nothing in it can close the fence.
std::string jsonBlockOf(const Json &value)
{
    return "```json\n" + value.serialize(Json::Layout::Indented) + "\n```";
}

/// Long texts come first, as the Markdown that they mostly are. The other members follow as JSON.
std::string markdownOfOutput(const Json &output)
{
    if (!output.isObject())
        return output.isString() ? output.string() : jsonBlockOf(output);
    if (output.size() == 1 && !output.members().front().value.string().empty())
        return output.members().front().value.string();
    std::vector<Json::Member> texts;
    std::vector<Json::Member> others;
    for (const Json::Member &member : output.members())
        (isLongText(member.value) ? texts : others).push_back(member);

    std::string markdown;
    const auto add = [&markdown](const std::string &block) {
        markdown.append(markdown.empty() ? "" : "\n\n").append(block);
    };
    for (const auto &[key, text] : texts) {
        if (texts.size() > 1)
            add("**`" + key + "`**");
        add(text.string());
    }
    if (!others.empty())
        add(jsonBlockOf(Json::object(std::move(others))));
    return markdown;
}

} // namespace

void showOutput(RowWriter &writer, size_t run, const Json &output)
{
    for (const RowId id : writer.rowsOfRun(run)) {
        if (const Row &row = *writer.rows().find(id); row.as<TextRow>() && row.speaker == Speaker::Assistant)
            writer.rows().edit(id).kind = TextRow{Standing::Intermediate};
    }
    writer.begin({.kind = TextRow{Standing::Final},
                  .text = markdownOfOutput(output),
                  .messageId = std::string(outputIdPrefix) + std::to_string(run)});
}

bool isOutputRow(const Row &row)
{
    return row.messageId.starts_with(outputIdPrefix);
}

} // namespace sightglass
