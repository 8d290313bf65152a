#pragma once

#include "core/json/json.h"

// AG-UI's adapter for LangGraph (@ag-ui/langgraph, still in 0.0.44) leaves interrupts out of a run's outcome
// by default. It announces each with a CUSTOM event, and takes the answer in `forwardedProps`.
namespace sightglass::agui {

inline constexpr std::string_view announcementName = "on_interrupt";

/// The interrupt that a frame announces, for Event::interrupt; absent for any other frame.
Json interruptAnnouncedBy(const Json &frame);
/// Whether interruptAnnouncedBy() made this one.
bool wasAnnounced(const Json &interrupt);
/// What a RunAgentInput answers to announced interrupts; absent if nothing.
const Json &resumeCommandIn(const Json &input);

} // namespace sightglass::agui
