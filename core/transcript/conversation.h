#pragma once

#include "core/journal/entry.h"
#include "core/reducers/interrupts.h"
#include "core/reducers/run_questions.h"
#include "core/transcript/checkpoint_rows.h"
#include "core/transcript/ending_rows.h"
#include "core/transcript/message_rows.h"
#include "core/transcript/plan_rows.h"
#include "core/transcript/remark_rows.h"
#include "core/transcript/scope_rows.h"
#include "core/transcript/turn_start.h"

namespace sightglass {

/// One path through a journal's runs, reduced: its history and state, and the rows that show them.
class Conversation
{
public:
    Conversation() = default;
    Conversation(const Conversation &) = delete;
    Conversation &operator=(const Conversation &) = delete;

    /// `run` is the event's, and has already had it.
    void apply(const Event &event, const Run &run, ProblemLog &problems);
    /// Says on the user's last row that the turn has other attempts.
    void markAttempt(const Attempt &attempt);
    bool hasMarked(size_t run) const { return runOf(m_attemptRow) == run; }
    void editSurface(const Entry::Edit &edit)
    {
        m_surfaceRows.edit(edit.surfaceId, edit.path, edit.value, edit.run);
    }
    /// For a branch that the agent has left: its questions can no longer be answered.
    void withdrawQuestions();
    /// Shows `text`, unless it is empty, in the step that the agent is at work in, or else at the tail.
    void showPreview(std::string_view text, bool agentIsAtWork);

    const Messages &messages() const { return m_messages; }
    const Json &state() const { return m_state; }
    const Interrupts &interrupts() const { return m_interrupts; }
    const RunQuestions &runQuestions() const { return m_runQuestions; }
    /// The first thing that the user said.
    const std::string &firstMessage() const { return m_firstMessage; }
    const Json &lastRequest() const { return m_lastRequest; }
    /// Without their `parentRun`, which only the journal's runs know.
    std::vector<TurnStart> turns() const;
    const std::string &checkpoint() const { return m_checkpointRows.latest(); }
    bool canContinue() const { return m_endingRows.canContinue(); }
    const std::vector<RowId> &subagentsOfRun() const { return m_scopeRows.subagentsOfRun(); }
    RowId previewRow() const { return m_previewRow; }
    RowList &rows() { return m_writer.rows(); }
    const RowList &rows() const { return m_writer.rows(); }

private:
    void applyDelta(const Event &event, const Run &run, ProblemLog &problems);
    void beginRun(const Event &event);
    void showRequest(const Event &request);
    void showAction(const Json &input);
    void noteFirstMessage();
    void noteTurnStart(const Json &messages);
    void showScopes(const Event &event);
    void restartClockOfCall(const extension::QuestionSettled &settled, double now);
    void showChangedFiles(const Run &run);
    void settle(const Event &event, const Run &run);

    Messages m_messages;
    Json m_state = Json::object();
    Interrupts m_interrupts;
    RunQuestions m_runQuestions;
    Json m_lastRequest;
    Json m_lastAction;
    std::string m_firstMessage;
    StringMap<TurnStart> m_turnStarts; ///< By the id of the message, for those that a request carried.
    std::unordered_map<size_t, Json> m_statesBefore; ///< By the number of the run.
    size_t m_runNumber = 0;
    size_t m_lastRunWithFiles = 0;
    RowId m_attemptRow = 0;
    RowId m_previewRow = 0;

    RowWriter m_writer;
    ScopeRows m_scopeRows{m_writer};
    SurfaceRows m_surfaceRows{m_writer};
    MessageRows m_messageRows{m_writer, m_messages.list(), m_surfaceRows};
    CheckpointRows m_checkpointRows{m_writer};
    EndingRows m_endingRows{m_writer};
    TailRows m_tailRows{m_writer};
    PlanRows m_planRows{m_writer, m_tailRows};
    RemarkRows m_remarkRows{m_writer, m_tailRows, m_messageRows};
};

} // namespace sightglass
