#pragma once

#include "core/transformers/output.h"

// Readers for LangGraph's own values, which the client needs too.
namespace sightglass::langgraph {

/// Python spells members in snake_case, and JavaScript often in camelCase.
inline const Json &either(const Json &object, std::string_view one, std::string_view other)
{
    return object[one].hasValue() ? object[one] : object[other];
}

/// Absent unless it is a string that is not empty.
inline Json textOrAbsent(const Json &value)
{
    return Json::unlessEmpty(value.string());
}

/// The items of a list, or else the value itself.
inline std::span<const Json> oneOrMany(const Json &value)
{
    return value.isArray() || !value.hasValue() ? value.items() : std::span(&value, 1);
}

/// The node of the root graph that a task lies in: its namespace begins with `node:id`.
inline std::string_view nodeOf(std::string_view task)
{
    return task.substr(0, task.find(':'));
}

/// `what` begins a sentence.
void reportUnused(Output &output, const std::string &what);

/// Whether one of the state's tasks has interrupts, and has not had its answer.
bool isWaiting(const Json &task, const Json &state);
/// The interrupts of a thread's state that still wait. An answered one stays listed until its siblings end.
std::vector<Json> pendingInterruptsIn(const Json &state);
/// Steps are due, and none has failed or asks anything. A run that ended well left that at a breakpoint.
bool isBetweenSteps(const Json &state);
/// The words of an error, which the JavaScript server may wrap in JSON text.
std::string failureIn(const Json &error);
/// Empty if the task has not failed, or has only been stopped because another did.
std::string failureOfTask(const Json &task);
/// Empty if nothing has ever been saved for the thread.
const std::string &checkpointOf(const Json &state);
/// The subgraph that a state is of; empty for the root graph.
const std::string &namespaceOf(const Json &state);
/// The namespace of the checkpoints that a task has made; empty unless it is a subgraph.
const std::string &subgraphOf(const Json &task);
/// The checkpoint of a state, as a v3 event reports one.
Json checkpointEventOf(const Json &state);

/// The run itself, or the newest of a list, whose order differs between servers.
const Json &newestRunIn(const Json &runs);
bool isUnderWay(const Json &run);

/// What a v3 event says of the whole run, such as "running" or "completed"; empty for any other event.
const std::string &runStateIn(const Json &event);
/// The run that the Python server names in the id of such an event; empty if none is named.
std::string runNamedIn(const Json &event);
/// The `seq` of the first event of the run that a command has started, if its reply has it.
std::optional<int64_t> openingSeqIn(const Json &reply);
/// Why a v3 command was refused, though its status was 200.
ResponseEnd describeCommandError(const Json &reply);

} // namespace sightglass::langgraph
