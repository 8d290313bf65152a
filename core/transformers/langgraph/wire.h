#pragma once

#include "core/events/checker.h"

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

/// The interrupts of a thread's state that still wait. An answered one stays listed until its siblings end.
std::vector<Json> pendingInterruptsIn(const Json &state);
/// Empty if nothing has ever been saved for the thread.
const std::string &checkpointOf(const Json &state);

/// The run itself, or the newest of a list, whose order differs between servers.
const Json &newestRunIn(const Json &runs);
bool isUnderWay(const Json &run);

/// Why a v3 command was refused, though its status was 200.
ResponseEnd describeCommandError(const Json &reply);

} // namespace sightglass::langgraph
