#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"

namespace sightglass {

/// Reports what can be told from one well-formed event alone, and needs no repair.
void lintEvent(const Event &event, ProblemLog &problems);

} // namespace sightglass
