#pragma once

#include "core/events/model_events.h"

namespace sightglass {

/// What the event tells of a model call: in our own words, or in those of a framework behind an AG-UI agent,
/// which hands them on as RAW.
std::optional<extension::ModelCall> modelCallIn(const Event &event);

} // namespace sightglass
