#include "core/transcript/doubtful_calls.h"

#include "core/approvals/doubled_keys.h"

#include <algorithm>

namespace sightglass {

bool hasDoubtfulCall(const std::vector<Question> &questions, const std::vector<Row> &rows)
{
    // Not every convention names the call, so any that has the tool's name and no result counts.
    const auto isAskedAbout = [&](const ToolRow &call) {
        return std::ranges::any_of(questions, [&](const Question &question) {
            return question.interrupt["toolCallId"].is(call.callId)
                || (!call.result
                    && std::ranges::count(question.actions, call.name, &Question::Action::name) > 0);
        });
    };
    return std::ranges::any_of(rows, [&](const Row &row) {
        const auto *call = row.as<ToolRow>();
        if (!call || !isAskedAbout(*call))
            return false;
        const Json arguments = Json::parseOrAbsent(row.text.read());
        return call->repaired || (!row.text.empty() && !arguments.exists()) || hasDoubledKey(arguments);
    });
}

} // namespace sightglass
