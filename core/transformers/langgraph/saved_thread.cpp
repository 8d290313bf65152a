#include "core/transformers/langgraph/saved_thread.h"

#include <algorithm>

namespace sightglass::langgraph {

void replaySavedThread(RunModel &run, const std::string &threadId, const Json &state, const Json &newestRun)
{
    run.snapshots().setValues(state["values"]);
    const std::span<const Json> messages = run.snapshots().saved();
    auto first = messages.begin();
    for (size_t number = 1;; ++number) {
        const auto next = std::find_if(first == messages.end() ? first : std::next(first), messages.end(),
                                       [](const Json &message) { return message["role"].is("user"); });
        run.request({.key = "saved-" + std::to_string(number),
                     .threadId = threadId,
                     .input = Json::object({{"newMessages", Json::array({first, next})}})});
        first = next;
        if (first == messages.end())
            break;
        run.start({});
        run.finish(RunModel::Ending::Completed);
    }
    run.start(newestRun["run_id"].string());
    run.snapshots().forgetUnsaved();
    run.finishWithState(state, newestRun["status"]);
}

} // namespace sightglass::langgraph
