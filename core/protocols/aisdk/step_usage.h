#pragma once

#include "core/events/usage_tally.h"
#include "core/protocols/aisdk/chunk.h"
#include "core/transformers/output.h"

namespace sightglass::aisdk {

/// The model calls of one run, which are its steps. The stream has no counts but those that an app puts into
/// the message's metadata: after a step they are the step's, and anywhere else, or as `totalUsage`, the
/// run's.
class StepUsage
{
public:
    StepUsage(Output &output, std::string runId)
        : m_output(output)
        , m_runId(std::move(runId))
    {
    }

    void take(const Chunk &chunk);
    /// As AG-UI's `usage`.
    Json takeTotal();

private:
    void takeMetadata(const Json &metadata, bool followsStep);
    void report(const Json &usage);

    Output &m_output;
    std::string m_runId;
    size_t m_stepCount = 0;
    bool m_isBetweenSteps = false;
    std::string m_model;
    UsageTally m_steps;
    Json m_total;
};

} // namespace sightglass::aisdk
