#pragma once

#include "core/events/event.h"

// What AG-UI has no event for travels as CUSTOM under these names, so an export loses none of it.
namespace sightglass::own {

/// The agent has saved a point that a run can start from: `{id, parentId, step}`.
inline constexpr std::string_view checkpoint = "sightglass.checkpoint";
/// The run has ended with work left, which it can go on with: `{next}`, the names of those steps.
inline constexpr std::string_view workLeft = "sightglass.workLeft";
/// A message that is meant for the reader and not for the history: `{messageId}`. No snapshot removes its
/// rows.
inline constexpr std::string_view aside = "sightglass.aside";
/// What a run that did not finish leaves waiting: `{interrupts}`, in place of any earlier ones.
inline constexpr std::string_view waiting = "sightglass.waiting";

inline bool is(const Event &event, std::string_view name)
{
    return event.type == EventType::Custom && event["name"].is(name);
}

} // namespace sightglass::own
