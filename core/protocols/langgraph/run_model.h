#pragma once

#include "core/protocols/langgraph/lineage.h"
#include "core/protocols/langgraph/message_reducer.h"
#include "core/protocols/langgraph/pauses.h"
#include "core/protocols/langgraph/steps.h"

namespace sightglass::langgraph {

/// The life of each run of a thread, whichever stream reports it: asked for, started, ended, and then
/// corrected by the state that the server saved.
class RunModel
{
public:
    enum class Phase { Idle, Requested, Running };
    enum class Ending {
        Completed, ///< Which includes pausing.
        Interrupted, ///< Paused if it raised an interrupt, and otherwise cancelled.
        Failed,
    };
    /// Several stream modes report the same things, and one is used for each.
    enum class Mode { Values, Checkpoints, Updates, Tasks, Events };

    explicit RunModel(Checker &checker);

    /// Cuts short a run that is still going.
    void request(RunRequest request);
    void start(const std::string &runId);
    void finish(Ending ending, const std::string &error = {});
    /// By a status of the REST API. One that is no ending changes nothing.
    void finishWithStatus(const Json &status);
    /// Ends a run that has nothing open and whose last word is a new answer. A graph without messages has no
    /// such sign, so any progress will do if the server itself was seen to end its response.
    void finishIfAtRest(bool serverWasSeen);
    /// Ends a run that the server has not said is over, or that it never started.
    void abort(const ResponseEnd &end);
    /// A run that is rolled back gets no last event.
    void noteRollback() { m_isRolledBack = m_phase == Phase::Running; }
    void noteCancel() { m_wasCancelled = true; }
    /// Some of the run's frames may never arrive, so what it streamed is not withdrawn when it ends.
    void noteGap() { m_hasGap = true; }

    // These take frames of a running run. `task` is a namespace, its segments joined by "|".
    void takeTask(const std::string &task, const Json &data, Mode mode = Mode::Tasks);
    void takeUpdate(const std::string &task, const std::string &node, const Json &update);
    /// Whole messages that a node has returned.
    void takeReturned(std::span<const Json> messages, bool isOfRootGraph);
    void takeValues(const std::string &task, const Json &values, Mode mode = Mode::Values);
    void takeCheckpoint(const Json &checkpoint);
    void takeInterrupts(const Json &interrupts);
    /// A sign of life from a task, for streams that have no `tasks`.
    void noteActivity(std::string_view task) { m_steps.begin(task.substr(0, task.find('|'))); }
    void endTask(const std::string &task, Closing closing);

    /// Corrects the run that has just ended by `GET …/state`.
    void correct(const Json &state);
    /// No state has come to tell where a run stopped, if it did so at a breakpoint.
    void assumeBreakpoint();
    /// How the thread's newest run has ended, which may be another client's.
    void noteNewestRun(const Json &status);
    /// Ends a run by the state alone, as for a thread that is read from the server.
    void finishWithState(const Json &state, const Json &status);

    Phase phase() const { return m_phase; }
    bool hasHadRun() const { return !m_request.key.empty(); }
    bool hasStartedRun() const { return m_hasStartedRun; }
    const std::string &key() const { return m_request.key; }
    const std::string &runId() const { return m_runId; }
    bool hasServersId() const { return m_runId != m_request.key; }
    bool knowsRun(std::string_view id) const { return m_lineage.knowsRun(id); }
    /// It has raised an interrupt or reached a breakpoint.
    bool isPausing() const { return m_pauses.wasRaisedInRun() || m_isAtBreakpoint; }
    bool wasCancelled() const { return m_wasCancelled; }
    /// The interrupts that wait for an answer, of which a breakpoint is none.
    std::vector<Json> waiting() const
    {
        return m_pauses.breakpoint().exists() ? std::vector<Json>() : m_pauses.waiting();
    }
    const Lineage &lineage() const { return m_lineage; }
    Output &output() { return m_output; }
    LiveMessages &messages() { return m_messages; }
    Snapshots &snapshots() { return m_snapshots; }

private:
    void takeWrites(const std::string &task, const std::string &node, const Json &writes, Mode mode);
    void takeState(const Json &state);
    void correctPauses(const std::vector<Json> &interrupts, const Json &breakpoint);
    Json breakpointAt(const std::string &checkpoint, const Json &next) const;
    Json lastMessage();
    void noteProgress(const std::string &task);
    void closeAll(Closing closing, Snapshots::Keep keep);
    void sendOutput();
    void sendFinish(const Json &outcome);
    void leave(const ResponseEnd &end = {});

    Output m_output;
    Snapshots m_snapshots{m_output};
    LiveMessages m_messages{m_output, m_snapshots};
    MessageReducer m_reducer{m_snapshots, m_messages};
    Steps m_steps{m_output};
    Pauses m_pauses{m_output};
    Lineage m_lineage;

    Phase m_phase = Phase::Idle;
    RunRequest m_request;
    std::string m_threadId;
    std::string m_runId;
    Json m_usage;
    Json m_turnInput; ///< What the turn was given in place of a message.
    bool m_writesMessages = false; ///< Some node of the root graph has.
    bool m_hasStartedRun = false;
    bool m_isBranch = false;
    bool m_hasTasks = false;
    std::optional<Mode> m_valuesMode;
    std::optional<Mode> m_writesMode;
    Json m_lastMessageBefore;
    bool m_hasProgressed = false; ///< A task of the root graph has succeeded.
    bool m_hasChangedValues = false;
    bool m_hasGap = false;
    bool m_isAtBreakpoint = false; ///< By its stream, which says so also after a graph's last node.
    bool m_hasEndedWell = false; ///< The last run that the server began.
    bool m_wasCancelled = false;
    bool m_isRolledBack = false;
    bool m_brokeOff = false;
};

} // namespace sightglass::langgraph
