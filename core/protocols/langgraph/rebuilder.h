#pragma once

#include "core/protocols/langgraph/run_model.h"
#include "core/protocols/langgraph/saved_history.h"

namespace sightglass::langgraph {

/// Tells a RunModel of the runs in a thread's history as their streams would have, at the server's times.
class Rebuilder
{
public:
    explicit Rebuilder(RunModel &run)
        : m_run(run)
    {
    }

    /// Adds the runs that follow those which the model has had, and corrects the last by `state`. One that is
    /// still going stays open, and the next call goes on with it.
    void rebuild(const std::string &threadId, const SavedHistory &history, const Json &state);
    /// The open run is one that more of the history will end.
    bool awaitsHistory() const
    {
        return m_run.phase() == RunModel::Phase::Running && m_run.key() == m_openKey;
    }

private:
    std::span<const SavedRun> newRunsIn(std::span<const SavedRun> runs) const;
    /// Gives each turn that is older than the history a run, so that it can be edited or regenerated. Returns
    /// the messages of the turn in which the history begins.
    std::vector<Json> addEarlierTurns(const SavedCheckpoint &oldest);
    void begin(const SavedRun &run);
    void beginTurn(std::span<const Json> messages, const std::string &runId, int64_t at);
    void open(RunRequest request, const std::string &runId, int64_t at);
    void play(const SavedRun &run, std::span<const SavedRun> laterTries, const SavedHistory &history);
    void say(std::span<const Json> messages);
    void end(const SavedRun &run, std::span<const SavedRun> laterTries, const Json &state);
    void advanceTo(int64_t at);
    std::string nextKey() const { return "saved-" + std::to_string(m_count + 1); }

    RunModel &m_run;
    std::string m_threadId;
    size_t m_count = 0;
    std::string m_openKey;
    int64_t m_now = 0;
    StringSet m_calls;
};

} // namespace sightglass::langgraph
