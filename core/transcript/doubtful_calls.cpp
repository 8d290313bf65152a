#include "core/transcript/doubtful_calls.h"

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
        return call && isAskedAbout(*call)
            && (call->repaired || (!row.text.empty() && !Json::parse(row.text)));
    });
}

} // namespace sightglass
