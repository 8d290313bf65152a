#include "core/transformers/langgraph/wire.h"

#include "core/transformers/refusal.h"

#include <algorithm>

namespace sightglass::langgraph {

std::vector<Json> pendingInterruptsIn(const Json &state)
{
    std::vector<Json> pending;
    for (const Json &task : state["tasks"].items()) {
        // Python gives a task that has paused for the second time an empty result.
        const Json &result = task["result"];
        if (!result.hasValue() || (result.isObject() && result.size() == 0 && state["interrupts"].size() > 0))
            std::ranges::copy(task["interrupts"].items(), std::back_inserter(pending));
    }
    return pending;
}

const std::string &checkpointOf(const Json &state)
{
    return state["checkpoint"]["checkpoint_id"].string();
}

const Json &newestRunIn(const Json &runs)
{
    const auto list = runs.items();
    const auto newest =
        std::ranges::max_element(list, {}, [](const Json &run) { return run["created_at"].string(); });
    return newest == list.end() ? runs : *newest;
}

bool isUnderWay(const Json &run)
{
    return run["status"].is("pending") || run["status"].is("running");
}

ResponseEnd describeCommandError(const Json &reply)
{
    const std::string words = errorMessageIn(reply);
    return {ending::refused, "The server refused the command" + (words.empty() ? "." : ": " + words),
            reply["error"].string(), reply.serialize()};
}

} // namespace sightglass::langgraph
