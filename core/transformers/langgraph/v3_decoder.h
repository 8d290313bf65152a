#pragma once

#include "core/transformers/langgraph/run_model.h"

namespace sightglass::langgraph {

/// Reads the events of the v3 thread stream. That stream outlives its runs and replays old ones, so most
/// of the work is telling which events are the current run's.
class V3Decoder
{
public:
    explicit V3Decoder(RunModel &run)
        : m_run(run)
    {
    }

    /// A command that starts a run is on its way. Events can overtake its reply, so they wait for it.
    void awaitReply() { m_awaitsReply = true; }
    /// `openingSeq` is that of the run's first event, if the server tells.
    void accept(const std::string &runId, std::optional<int64_t> openingSeq);
    void refuse();
    /// Gives the run that is still going those of the waiting events that precede the next run.
    void finishEarlierRun(std::optional<int64_t> openingSeq);
    void take(const Json &event, const std::string &threadId);
    /// Starts a run that was waiting to learn its id.
    void releaseOpening(const std::string &runId = {});

private:
    void decode(const Json &event);
    void takeLifecycle(const std::string &task, const Json &event);
    void takeMessage(const std::string &task, const Json &data);
    void takeTool(const Json &data);

    RunModel &m_run;
    int64_t m_lastSeq = 0;
    std::optional<int64_t> m_openingSeq;
    bool m_awaitsReply = false;
    bool m_awaitsRunId = false;
    bool m_isFollowing = false; ///< The current run is one of this stream's.
    std::vector<Json> m_held;
    size_t m_unaskedRuns = 0;
};

} // namespace sightglass::langgraph
