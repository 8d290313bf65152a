#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"

namespace sightglass {

/// The only value that a required member of an event could have had, or an absent one.
using ObviousValue = std::function<Json(EventType type, std::string_view member)>;

/// Holds an event against the schema: strips what is unknown, and mends what is malformed.
/// Returns false if the event has to be dropped.
bool enforceSchema(Event &event, ProblemLog &problems, const ObviousValue &obviousValue);

/// The well-formed part of a list of messages. Nothing is reported: this is for our own requests.
Json wellFormedMessages(const Json &messages);

} // namespace sightglass
