#include "core/protocols/langgraph/wire.h"

#include "core/events/rules.h"
#include "core/transformers/refusal.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

/// The server names a checkpoint under `checkpoint`, and the library under `config`.
const std::string &placeIn(const Json &checkpoint, const Json &config, std::string_view key)
{
    return (checkpoint.isObject() ? checkpoint : config["configurable"])[key].string();
}

} // namespace

void reportUnused(Output &output, const std::string &what)
{
    output.checker().problems().report(rules::frameUnused, what + " could not be used.", what);
}

bool isWaiting(const Json &task, const Json &state)
{
    // Python gives a task that has paused for the second time an empty result.
    const Json &result = task["result"];
    return task["interrupts"].size() > 0
        && (!result.hasValue()
            || (result.isObject() && result.size() == 0 && state["interrupts"].size() > 0));
}

std::vector<Json> pendingInterruptsIn(const Json &state)
{
    std::vector<Json> pending;
    for (const Json &task : state["tasks"].items()) {
        if (isWaiting(task, state))
            std::ranges::copy(task["interrupts"].items(), std::back_inserter(pending));
    }
    return pending;
}

bool isBetweenSteps(const Json &state)
{
    return state["next"].size() > 0 && pendingInterruptsIn(state).empty()
        && std::ranges::none_of(state["tasks"].items(),
                                [](const Json &task) { return task["error"].hasValue(); });
}

std::string failureIn(const Json &error)
{
    const Json wrapped = Json::parseOrAbsent(error.string());
    const std::string inner = wrapped.isObject() ? errorMessageIn(wrapped) : "";
    return inner.empty() ? errorMessageIn(error) : inner;
}

std::string failureOfTask(const Json &task)
{
    std::string words = failureIn(task["error"]);
    return words.starts_with("CancelledError") || words == "Abort" || words == "Aborted" ? "" : words;
}

const std::string &checkpointOf(const Json &state)
{
    return placeIn(state["checkpoint"], state["config"], "checkpoint_id");
}

const std::string &namespaceOf(const Json &state)
{
    return placeIn(state["checkpoint"], state["config"], "checkpoint_ns");
}

const std::string &subgraphOf(const Json &task)
{
    const Json &state = task["state"];
    return state["values"].exists() ? namespaceOf(state)
                                    : placeIn(task["checkpoint"], state, "checkpoint_ns");
}

Json checkpointEventOf(const Json &state)
{
    return Json::object(
        {{"id", checkpointOf(state)},
         {"parent_id", placeIn(state["parent_checkpoint"], either(state, "parent_config", "parentConfig"),
                               "checkpoint_id")},
         {"step", state["metadata"]["step"]}});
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

const std::string &runStateIn(const Json &event)
{
    static const std::string none;
    const Json &data = event["params"]["data"];
    const bool isOfRoot = event["params"]["namespace"].size() == 0 && data["namespace"].size() == 0;
    return event["method"].is("lifecycle") && isOfRoot ? data["event"].string() : none;
}

// As in "synth:RUN:lc::running".
std::string runNamedIn(const Json &event)
{
    constexpr std::string_view prefix = "synth:";
    const std::string &id = event["event_id"].string();
    if (runStateIn(event).empty() || !id.starts_with(prefix))
        return {};
    return id.substr(prefix.size(), id.find(':', prefix.size()) - prefix.size());
}

// Events count from 1. The Python server always says 0.
std::optional<int64_t> openingSeqIn(const Json &reply)
{
    const std::optional<int64_t> seq = reply["meta"]["applied_through_seq"].toInteger();
    return seq > 0 ? seq : std::nullopt;
}

ResponseEnd describeCommandError(const Json &reply)
{
    const std::string words = errorMessageIn(reply);
    return {ending::refused, "The server refused the command" + (words.empty() ? "." : ": " + words),
            reply["error"].string(), reply.serialize()};
}

} // namespace sightglass::langgraph
