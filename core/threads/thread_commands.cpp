#include "core/format_message.h"

// The members of ThreadSession that speak to the agent.
#include "core/clients/messages.h"
#include "core/journal/clock.h"
#include "core/threads/answer_ledger.h"
#include "core/threads/replay_runner.h"
#include "core/threads/thread_session.h"

namespace sightglass {
namespace {

bool isFailure(const Run &run)
{
    return run.brokeOff() && run.outcome != Outcome::Cancelled;
}

/// What a run's input adds to the conversation so far.
Json newsIn(Json input)
{
    const Json messages = input.take("messages");
    input.take("state");
    input.set("messages", messages.size() > 0 ? messages.at(messages.size() - 1) : Json());
    return input;
}

} // namespace

Result<> ThreadSession::send(const UserMessage &message)
{
    const Result<> prepared = prepareCommand();
    const Result<> ready = prepared ? m_client->checkSecretsIn(message.text.toStdString()) : prepared;
    return ready ? commandGiven(m_client->send(m_history, message)) : ready;
}

Result<> ThreadSession::act(const a2ui::Action &action)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->act(m_history, action)) : ready;
}

void ThreadSession::editSurface(RowId row, const std::string &path, const Json &value)
{
    const auto found = std::ranges::find(m_rows, row, &Row::id);
    const SurfaceRow *surface = found == m_rows.end() ? nullptr : found->as<SurfaceRow>();
    if (!surface || !m_connection || !m_soundness)
        return;
    const Entry entry{currentTime(), 0, Entry::Edit{surface->surfaceId, path, value, runOf(row)}};
    m_isRestoring ? m_earlyEdits.push_back(entry) : record(entry);
}

Result<> ThreadSession::answer(const Answer &answer)
{
    return answerAll({answer});
}

Result<> ThreadSession::answerAll(const std::vector<Answer> &answers)
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (!canBeAnswered())
        return Error{formatMessage(QObject::tr("The agent is working, and is not waiting for an answer."))};
    if (const auto denied = m_ledger ? m_ledger->denialsAgainst(answers) : std::vector<Denial>();
        !denied.empty())
        return Error{refusalFor(denied.front())};
    HeldAnswers next = m_heldAnswers;
    for (const Answer &answer : answers) {
        if (const Result<> held = next.hold(m_summary.questions, answer, currentTime()); !held)
            return held;
    }
    m_heldAnswers = std::move(next);

    const bool isComplete = m_heldAnswers.covers(m_summary.questions);
    if (isComplete && !isBusy())
        return sendHeldAnswers();
    // The run has paused, but its response has not ended. The answers leave once it has.
    if (isComplete)
        m_client->stop();
    emit statusChanged();
    return {};
}

Result<> ThreadSession::retry()
{
    if (const Result<> ready = prepareCommand(); !ready)
        return ready;
    if (!isFailure(m_summary.run) && !m_summary.canContinue)
        return Error{formatMessage(QObject::tr("Only a run that failed can be tried again."))};
    if (const auto wait = retryWait().count(); wait > 0)
        return Error{
            formatMessage(QObject::tr("The server has asked to wait. Try again in %1 s.").arg(wait))};
    const std::vector<Answer> answers = m_ledger ? m_ledger->undelivered() : std::vector<Answer>();
    // The last request may hold the answer to an earlier question that had the same id.
    if (m_ledger && !m_summary.questions.empty())
        return answers.empty() ? Error{formatMessage(QObject::tr("The agent is waiting for an answer."))}
                               : answerAll(answers);
    if (const Result<> whole = m_client->checkSecretsIn(newsIn(m_history.lastInput));
        !whole && !m_summary.canContinue)
        return whole;
    m_heldAnswers.take();
    AnswerLedger *ledger = answers.empty() || m_summary.canContinue ? nullptr : m_ledger;
    return commandGiven(
        m_client.sendOnceRecorded(ledger, answers, [this] { return m_client->retry(m_history); }));
}

std::chrono::seconds ThreadSession::retryWait() const
{
    const std::chrono::duration<double, std::milli> left(
        std::max(m_summary.run.retryAt - currentTime(), 0.0));
    return std::chrono::ceil<std::chrono::seconds>(left);
}

Result<> ThreadSession::edit(RowId row, const QString &text)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    const Result<Json> message = turn ? reworded(turn->message, text) : turn.error();
    return message ? commandGiven(m_client->restart(m_history, *turn, *message)) : message.error();
}

Result<> ThreadSession::regenerate(RowId row)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    return turn ? commandGiven(m_client->restart(m_history, *turn, turn->message)) : turn.error();
}

Result<> ThreadSession::fork(RowId row, const CheckpointRow &checkpoint)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    return turn ? commandGiven(m_client->fork(m_history, *turn, checkpoint.checkpointId)) : turn.error();
}

Result<> ThreadSession::runAgain(RowId row, const std::string &checkpoint, const Json &before,
                                 const Json &after)
{
    Result<TurnStart> turn = prepareAttempt(row);
    if (!turn)
        return turn.error();
    turn->state = after;
    if (before != after)
        turn->uneditedState = before;
    return commandGiven(checkpoint.empty() ? m_client->restart(m_history, *turn, turn->message)
                                           : m_client->fork(m_history, *turn, checkpoint));
}

Result<> ThreadSession::showAttempt(RowId row, size_t number)
{
    if (isBusy())
        return Error{formatMessage(QObject::tr("The agent is still working. Wait for it, or stop it."))};
    m_runner->showAttempt(row, number);
    return commandGiven({}, Task::Reading);
}

Result<> ThreadSession::loadFromServer(const QString &threadId)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->load(threadId.toStdString()), Task::Reading) : ready;
}

Result<> ThreadSession::prepareCommand()
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (isBusy())
        return Error{m_isRestoring ? formatMessage(QObject::tr("The thread is still loading."))
                                   : formatMessage(QObject::tr(
                                         "The agent is still working. Wait for it, or stop it."))};
    m_entriesBeforeCommand = m_runner->pushedCount();
    const Result<> prepared = prepareClient();
    if (prepared)
        m_client->recallSecrets(m_history);
    return prepared;
}

Result<TurnStart> ThreadSession::prepareAttempt(RowId row)
{
    if (const Result<> ready = prepareCommand(); !ready)
        return ready.error();
    const TurnStart *turn = m_history.turnOf(row);
    if (!turn)
        return Error{
            formatMessage(QObject::tr("No message of yours led to this, so there is nothing to run again."))};
    if (const Result<> whole =
            m_client->checkSecretsIn(Json::object({{"said", turn->message}, {"done", turn->action}}));
        !whole)
        return whole.error();
    m_heldAnswers.take();
    return *turn;
}

Result<> ThreadSession::sendHeldAnswers()
{
    const std::vector<Answer> answers = m_heldAnswers.take();
    const Result<> ready = prepareCommand();
    const auto command = [&] {
        m_client->noteSecretsIn(m_history, answers);
        return m_client->answer(m_history, answers);
    };
    return commandGiven(ready ? m_client.sendOnceRecorded(m_ledger, answers, command) : ready);
}

// Right after a command the summary still lists the questions that were just answered. Going by it
// would let a double click send an answer twice.
bool ThreadSession::canBeAnswered() const
{
    return !isBusy() || (m_runner->reportedCount() > m_entriesBeforeCommand && !m_summary.isRunning());
}

} // namespace sightglass
