#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"

namespace sightglass {

/// Applies an event to the state that the agent and the client share.
void reduceState(Json &state, const Event &event, ProblemLog &problems);

} // namespace sightglass
