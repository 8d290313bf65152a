#include "core/transcript/ending_rows.h"

#include "core/events/message.h"
#include "core/reducers/interrupts.h"

#include <utility>

namespace sightglass {
namespace {

void recordAnswer(Row &row, const Json &payload)
{
    auto &approval = row.kind.edit<ApprovalRow>();
    if (approval.question.kind == Question::Kind::ToolResult) {
        approval.verdict = payload["error"].exists() ? Answer::Kind::Reject : Answer::Kind::Respond;
        row.text = textOf(payload["content"]);
    } else {
        approval.verdict = verdictOf(approval.question, payload);
        row.text = payload.toText();
    }
}

bool isAskedAgain(const RowList &rows, const Row &card)
{
    for (const Row *row = rows.previous(card.id); row && row->as<ApprovalRow>();
         row = rows.previous(row->id)) {
        if (row->as<ApprovalRow>()->question.id == card.as<ApprovalRow>()->question.id)
            return true;
    }
    return false;
}

std::optional<Row> endingRowFor(const Event &event, const Run &run)
{
    if (run.outcome == Outcome::Cancelled && run.isObserved)
        return Row{.kind = NoticeRow{}, .text = "The agent was interrupted."};
    const bool canReload = event["canReload"].isTrue();
    if (run.stoppedByUser || event["how"].is(ending::unfinished))
        return Row{.kind = NoticeRow{.canReload = canReload}, .text = event["message"].string()};
    if (run.outcome == Outcome::Cancelled
        && extension::hasMark(event["metadata"], extension::Mark::RolledBack))
        return Row{.kind = NoticeRow{}, .text = "Stopped. The run was cancelled and undone."};
    if (run.outcome == Outcome::Cancelled)
        return Row{.kind = NoticeRow{}, .text = "Stopped. The run was cancelled."};
    if (!run.brokeOff())
        return std::nullopt;
    return Row{.kind =
                   ErrorRow{event["code"].string(), event["details"].string(), !run.isObserved, canReload},
               .progress = Progress::Failed,
               .text = run.error};
}

std::string describeWorkLeft(const Json &next)
{
    std::string names;
    for (const Json &name : next.items())
        names += (names.empty() ? " before " : ", ") + name.toText();
    return "The agent has stopped" + names + '.';
}

} // namespace

void EndingRows::beginRun(const Json &input)
{
    // A run that reloads reports again how the last one ended.
    if (input["reloads"].isTrue())
        m_writer.rows().remove(m_ending);
    if (const Row *ending = m_writer.rows().find(m_ending)) {
        const ErrorRow *error = ending->as<ErrorRow>();
        m_writer.rows().edit(m_ending).kind =
            error ? Row::Kind(ErrorRow{error->code, error->details}) : NoticeRow{};
    }
    m_ending = 0;
    m_sent.clear();
    m_workLeft = {};
    if (m_questions.empty())
        return;

    const RequestAnswers answers(input);
    for (const auto &[questionId, id] : m_questions) {
        const Row *row = m_writer.rows().find(id);
        if (!row || row->progress != Progress::Active)
            continue;
        const std::optional<Json> payload = answers.to(row->as<ApprovalRow>()->question);
        // The answer turns out to have arrived, so the card that asked for it again was needless.
        if (payload && input["reloads"].isTrue() && isAskedAgain(m_writer.rows(), *row))
            m_writer.rows().remove(id);
        else if (payload)
            recordAnswer(m_writer.rows().edit(id), *payload);
        else if (input["wasAnswered"].isTrue())
            m_writer.rows().edit(id).kind.edit<ApprovalRow>().verdict = Answer::Kind::Respond;
        m_writer.end(id, payload || input["wasAnswered"].isTrue() ? Progress::Done : Progress::Stopped);
    }
}

void EndingRows::retryUnsent(const std::function<bool(const Row &)> &isResent)
{
    for (const RowId id : std::exchange(m_unsent, {})) {
        if (const Row *row = m_writer.rows().find(id); row && isResent(*row)) {
            m_writer.rows().edit(id).progress = Progress::Done;
            m_sent.push_back(id);
        }
    }
}

void EndingRows::endRun(const Event &event, const Run &run, const std::vector<Question> &waiting)
{
    if (run.outcome == Outcome::Refused) {
        m_unsent = m_sent;
        for (const RowId id : m_unsent)
            m_writer.end(id, Progress::Failed);
    }
    // A run that has finished can still be reported as failed.
    m_writer.rows().remove(std::exchange(m_ending, 0));
    if (std::optional<Row> row = endingRowFor(event, run))
        m_ending = m_writer.begin(std::move(*row));
    ask(waiting, run);
}

void EndingRows::showFailure(const extension::Failure &failure, const std::string &owner)
{
    m_writer.begin({.kind = ErrorRow{failure.code}, .progress = Progress::Failed, .text = failure.message},
                   owner);
}

void EndingRows::settle(const extension::QuestionSettled &settled)
{
    const RowId *card = lookUp(m_questions, settled.id);
    // A card leaves a line behind only for an answer that the agent got.
    if (settled.delivery == DeliveryState::Failed) {
        m_writer.rows().remove(std::exchange(m_replied, 0));
    } else if (card && settled.answer.exists() && m_writer.rows().find(*card)) {
        m_replied = *card;
        recordAnswer(m_writer.rows().edit(m_replied), settled.answer);
        m_writer.end(m_replied, Progress::Done);
        m_questions.erase(settled.id);
    }
}

void EndingRows::withdrawQuestions()
{
    for (const auto &[questionId, id] : std::exchange(m_questions, {})) {
        if (const Row *row = m_writer.rows().find(id); row && row->progress == Progress::Active)
            m_writer.rows().edit(id).progress = Progress::Stopped;
    }
}

void EndingRows::showWorkLeft(const Run &run)
{
    if (!m_workLeft.exists() || !m_questions.empty())
        return;
    const Row *ending = m_writer.rows().find(m_ending);
    if (run.outcome == Outcome::Success) {
        if (!ending)
            m_ending = m_writer.begin({.kind = NoticeRow{true}});
        m_writer.rows().edit(m_ending).text = describeWorkLeft(m_workLeft);
    } else if (ending && ending->as<NoticeRow>()) {
        m_writer.rows().edit(m_ending).kind = NoticeRow{true};
    }
}

bool EndingRows::canContinue() const
{
    const Row *ending = m_writer.rows().find(m_ending);
    if (ending && ending->as<ErrorRow>())
        return m_workLeft.exists() && m_questions.empty();
    return ending && ending->as<NoticeRow>() && ending->as<NoticeRow>()->canContinue;
}

void EndingRows::ask(const std::vector<Question> &waiting, const Run &run)
{
    StringMap<RowId> earlier = std::exchange(m_questions, {});
    for (const Question &question : waiting) {
        const auto node = earlier.extract(question.id);
        const Row *row = node ? m_writer.rows().find(node.mapped()) : nullptr;
        if (row && row->progress == Progress::Active) {
            m_questions[question.id] = row->id;
            // The agent may have told more of it since.
            if (row->as<ApprovalRow>()->question != question)
                m_writer.rows().edit(row->id).kind = ApprovalRow{question};
            continue;
        }
        // The card moves to the end. It leaves a line behind only for an answer that the agent got.
        if (row && (row->progress == Progress::Stopped || run.outcome == Outcome::Refused))
            m_writer.rows().remove(row->id);
        m_questions[question.id] =
            m_writer.begin({.kind = ApprovalRow{question}, .progress = Progress::Active});
    }
    for (const auto &[questionId, id] : earlier) {
        if (const Row *row = m_writer.rows().find(id); row && row->progress == Progress::Active)
            m_writer.end(id, Progress::Stopped);
    }
}

} // namespace sightglass
