#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"

namespace sightglass {

/// Turns the THINKING events of producers before AG-UI 1.0 into REASONING events.
class ThinkingTranslator
{
public:
    /// Returns the frame's new type. Any other frame is left as it is.
    std::optional<EventType> translate(Json &frame, ProblemLog &problems);

private:
    // Ids come from a count and not from chance, so that each replay gives the same ones.
    int m_spanCount = 0;
    int m_messageCount = 0;
};

/// `parts` with each `binary` part, from before AG-UI 1.0, made a media part; absent if there is none.
Json upgradeBinaryParts(const Json &parts, ProblemLog &problems);

} // namespace sightglass
