#include "core/transcript/searchable_text.h"

#include "core/json/text.h"
#include "core/transcript/huge_text.h"
#include "core/transcript/surface_text.h"

namespace sightglass {
namespace {

/// Python writes every letter beyond ASCII as an escape, which nobody would type.
std::string unescaped(const std::string &text)
{
    const Json json = text.find("\\u") == std::string::npos ? Json() : Json::parseOrAbsent(text);
    return json.exists() ? json.toText() : text;
}

} // namespace

std::string searchableText(const Row &row, size_t hugeBytes)
{
    const std::string own = hasHugeText(row) ? row.text.opening(hugeBytes) : row.text.read();
    const auto resultIn = [hugeBytes](const PagedText &result) {
        return result.size() > longestWholeData ? result.opening(hugeBytes) : result.read();
    };
    std::string text;
    const auto add = [&text](const std::string &more) {
        if (!more.empty())
            text.append(text.empty() ? "" : "\n").append(more);
    };
    if (const auto *tool = row.as<ToolRow>()) {
        add(tool->name);
        add(tool->facts->title == tool->name ? "" : tool->facts->title);
        for (const Json &change : tool->facts->changes.items())
            add(change["after"].string());
        add(unescaped(own));
        add(unescaped(resultIn(tool->result.value_or(PagedText()))));
    } else if (const auto *subagent = row.as<SubagentRow>()) {
        add(subagent->name);
        add(own);
        add(resultIn(subagent->result));
    } else if (const auto *surface = row.as<SurfaceRow>()) {
        add(textOf(*surface, "\n", a2ui::Strings::All));
    } else if (const auto *approval = row.as<ApprovalRow>()) {
        add(approval->question.prompt);
        for (const Question::Action &action : approval->question.actions) {
            add(action.name);
            add(action.arguments.exists() ? action.arguments.toText() : "");
        }
        add(own);
    } else if (!row.as<CheckpointRow>() && !row.as<PreviewRow>()) {
        add(own);
    }
    if (const auto *activity = row.as<ActivityRow>(); activity && activity->content.exists())
        add(activity->content.toText());
    if (const auto *step = row.as<StepRow>())
        add(step->summary);
    if (const auto *error = row.as<ErrorRow>())
        add(error->details);
    return toValidUtf8(text);
}

} // namespace sightglass
