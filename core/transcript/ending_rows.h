#pragma once

#include "core/events/extension_events.h"
#include "core/events/question_events.h"
#include "core/transcript/row_writer.h"

namespace sightglass {

/// The rows that say how a run ended: its error, that it was stopped, or what it is waiting for, also within
/// it.
class EndingRows
{
public:
    explicit EndingRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    /// `input` is the new run's, and may answer the questions that are waiting.
    void beginRun(const Json &input);
    /// The rows of the user's that this run was asked to deliver.
    void noteSent(RowId id) { m_sent.push_back(id); }
    /// Rows that an earlier run failed to deliver, and that are on their way again if `isResent`.
    void retryUnsent(const std::function<bool(const Row &)> &isResent);
    void endRun(const Event &event, const Run &run, const std::vector<Question> &waiting);
    void ask(const std::vector<Question> &waiting, const Run &run);
    void settle(const extension::QuestionSettled &settled);
    void withdrawQuestions();
    void showFailure(const extension::Failure &failure, const std::string &owner);

    /// The names of the steps that this run leaves undone.
    void noteWorkLeft(const Json &next) { m_workLeft = next; }
    /// Offers to go on with them, once the run is over.
    void showWorkLeft(const Run &run);
    bool canContinue() const;

private:
    RowWriter &m_writer;
    StringMap<RowId> m_questions; ///< The latest row of each question that may still be waiting.
    std::vector<RowId> m_sent;
    std::vector<RowId> m_unsent;
    RowId m_replied = 0; ///< The card within a run whose answer is on its way.
    RowId m_ending = 0;
    Json m_workLeft;
};

} // namespace sightglass
