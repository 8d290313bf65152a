#pragma once

#include "core/protocols/langgraph/run_model.h"

namespace sightglass::langgraph {

/// Reads the events of the v3 thread stream. That stream outlives its runs and replays old ones, before or
/// after the reply to a command, so most of the work is telling which events are the current run's.
class V3Decoder
{
public:
    /// What is known of a run that the server has accepted.
    struct Accepted {
        std::string runId; ///< The reply to an answer has none.
        std::optional<int64_t> openingSeq; ///< Of its first event. Only the JavaScript server reports it.
        bool willBeNamed = false; ///< The client asks the server for the run's id if it needs to.
        std::string unheardQuestion; ///< The interrupt that it answers, if the journal has yet to show it.
        std::optional<RunRequest> queued; ///< If it was asked for while another run was going.
    };

    explicit V3Decoder(RunModel &run)
        : m_run(run)
    {
    }

    /// A command that starts a run is on its way. Events can overtake its reply, so they wait for it.
    void awaitReply() { m_awaitsReply = true; }
    void accept(Accepted run);
    void refuse();
    /// Nothing but the run's id can show where its events begin, and they wait for that.
    bool awaitsName() const;
    void name(const std::string &runId);
    void take(const Json &event, const std::string &threadId);
    /// Starts a run that was waiting to learn its id.
    void releaseOpening(const std::string &runId = {});

private:
    bool isFollowing() const
    {
        return m_run.phase() == RunModel::Phase::Running && m_run.key() == m_followedKey;
    }
    void takeHeld();
    bool opensAcceptedRun(const Json &event);
    void openAcceptedRun();
    bool opensUnaskedRun(const Json &event) const;
    void decode(const Json &event);
    void takeLifecycle(const std::string &task, const Json &event);
    void takeMessage(const std::string &task, const Json &data);
    void takeTool(const Json &data);

    RunModel &m_run;
    int64_t m_lastSeq = 0;
    std::optional<Accepted> m_accepted; ///< Until its first event.
    std::optional<int64_t> m_openingSeq;
    bool m_awaitsReply = false;
    bool m_awaitsRunId = false;
    std::string m_followedKey; ///< Of the last run that is one of this stream's.
    std::vector<Json> m_held; ///< It is not known yet whose they are.
    std::vector<Json> m_prelude; ///< The current run's, until its id is known.
    size_t m_unaskedRuns = 0;
};

} // namespace sightglass::langgraph
