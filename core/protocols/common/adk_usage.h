#pragma once

#include "core/events/usage_tally.h"

namespace sightglass {

/// ADK repeats the counts of a model call on several events and gives the call no id, also over A2A. So a
/// call is known by who made it and by the size of its prompt.
class AdkUsage
{
public:
    struct Report {
        std::string lane; ///< Who made the call.
        Json counts; ///< Gemini's `usageMetadata`.
        std::string newId; ///< For the call, if this is the first that is heard of it.
        std::string model;
        bool hasText = false;
        bool endsCall = false;
    };

    /// Nothing unless the report has news.
    std::optional<extension::ModelCall> note(const Report &report);
    /// For a run's ending.
    Json take() { return m_tally.take(); }
    /// The next call is another one, whatever its size.
    void beginTurn() { m_lastCalls.clear(); }

private:
    struct Call {
        std::string id;
        std::optional<int64_t> promptSize;
        bool hasEnded = false;
    };

    StringMap<Call> m_lastCalls; ///< By lane.
    UsageTally m_tally;
};

} // namespace sightglass
