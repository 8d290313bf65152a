#pragma once

#include "core/events/problem_log.h"

namespace sightglass {

/// Turns the retired THINKING events into REASONING events.
class ThinkingTranslator
{
public:
    /// Leaves any other frame as it is.
    void translate(Json &frame, ProblemLog &problems);

private:
    // Ids come from a count and not from chance, so that each replay gives the same ones.
    int m_spanCount = 0;
    int m_messageCount = 0;
};

/// `parts` with each retired `binary` part made a media part; absent if there is none.
Json upgradeBinaryParts(const Json &parts, ProblemLog &problems);

} // namespace sightglass
