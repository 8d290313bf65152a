#pragma once

#include "core/events/usage_tally.h"
#include "core/reducers/run.h"

namespace sightglass {

/// What the newest run has used. Agents tell of it call by call, in the run's ending, or as the thread's cost
/// so far, and some in all three ways.
class RunUsage
{
public:
    void beginRun();
    /// `run` is the one that the event belongs to.
    void apply(const Event &event, Run &run);
    void count(const extension::ModelCall &call, Run &run);

    /// Of all runs so far, where the agent keeps that sum itself.
    const Cost &costOfThread() const { return m_costOfThread; }

private:
    void takeCostSoFar(const Event &event, const Run &run);
    void update(Run &run) const;

    UsageTally m_calls;
    UsageByModel m_ofEnding;
    bool m_repeatsCalls = false;
    Cost m_lastSum;
    Cost m_costOfThread;
    Cost m_costOfRun;
};

} // namespace sightglass
