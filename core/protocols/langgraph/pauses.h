#pragma once

#include "core/transformers/output.h"

namespace sightglass::langgraph {

/// The interrupts or the breakpoint that the thread waits on, as AG-UI has them.
class Pauses
{
public:
    explicit Pauses(Output &output)
        : m_output(output)
    {
    }

    void beginRun();
    /// `interrupt` is `{id, value}`. One comes by several routes and from each level of a subgraph.
    void raise(const Json &interrupt);
    /// The run has got past the interrupts that it found waiting.
    void leaveEarlier() { m_earlier.clear(); }
    bool wasRaisedInRun() const { return !m_raised.empty(); }

    /// For a run that finishes: returns its interrupts, which are then all that waits.
    Json settle();
    /// For a run that breaks off, and so leaves the earlier ones waiting unless it got past them.
    void settleBrokenRun();
    /// Takes the server's word after a run. Returns whether that changes anything.
    bool correct(const std::vector<Json> &interrupts, const Json &breakpoint = {});
    /// Absent unless that is what the thread waits on.
    Json breakpoint() const;
    void announceWaiting();
    const std::vector<Json> &waiting() const { return m_waiting; }

private:
    Output &m_output;
    std::vector<Json> m_waiting; ///< As the last run that ended left them.
    std::vector<Json> m_earlier;
    std::vector<Json> m_raised;
};

} // namespace sightglass::langgraph
