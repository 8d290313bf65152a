#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"
#include "core/reducers/message_list.h"

namespace sightglass {

/// Applies ACTIVITY_SNAPSHOT and ACTIVITY_DELTA to the history, and ignores other events.
void reduceActivity(MessageList &history, const Event &event, ProblemLog &problems);

} // namespace sightglass
