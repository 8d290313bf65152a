#pragma once

#include "core/approvals/question.h"

// A run that has stopped between two steps is paused like one that asks something, so that cards, the queue,
// the log and the command line serve both. The payload of its answer is `{action, edit}`, where the action is
// "continue" or "step", and the edit, if there is one, is a JSON Patch to the agent's state.
namespace sightglass {

/// The AG-UI interrupt, whose id is the checkpoint. `next` names the steps that are due, and `calls` has the
/// `name` and `arguments` of each tool call that is yet to run. Any of the three may be empty.
Json breakpointInterrupt(const std::string &checkpoint, const Json &next, const Json &calls);
bool isBreakpoint(const Json &interrupt);

/// Null if none of them is one.
const Question *breakpointAmong(const std::vector<Question> &questions);
/// Empty if the agent has not named it.
std::string checkpointAt(const Question &breakpoint);
bool isDueAt(const Question &breakpoint, std::string_view step);

} // namespace sightglass
