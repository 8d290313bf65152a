#include "core/workspace/thread.h"

#include "core/clients/client.h"
#include "core/clients/messages.h"
#include "core/clients/secrets.h"
#include "core/net/http_stream.h"
#include "core/transcript/markdown_export.h"
#include "core/workspace/answer_ledger.h"
#include "core/workspace/pipeline.h"
#include "core/workspace/thread_status.h"

#include <QFileInfo>

namespace sightglass {
namespace {

bool isFailure(Outcome outcome)
{
    return outcome == Outcome::Error || outcome == Outcome::Rejected || outcome == Outcome::Truncated
        || outcome == Outcome::Refused;
}

std::string journalProtocolOf(const Connection &connection)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    return protocol ? std::string(protocol->journal) : connection.protocol.toStdString();
}

} // namespace

Thread::Thread(ThreadKey key, QObject *parent)
    : QObject(parent)
    , m_key(key)
    , m_pipeline(std::make_unique<Pipeline>())
{
    connect(m_pipeline.get(), &Pipeline::reported, this, &Thread::apply);
    connect(m_pipeline.get(), &Pipeline::saved, this, &Thread::saved);
    connect(m_pipeline.get(), &Pipeline::failed, this, &Thread::failed);
}

Thread::Thread(ThreadKey key, Connection connection, QObject *parent)
    : Thread(key, parent)
{
    m_summary.protocol = journalProtocolOf(connection);
    m_connection = std::move(connection);
}

Thread::Thread(ThreadKey key, const QString &path, QObject *parent)
    : Thread(key, parent)
{
    m_title = QFileInfo(path).fileName();
    m_pipeline->load(path);
}

Thread::~Thread() = default;

QString Thread::title() const
{
    return m_title.isEmpty() ? tr("New thread") : m_title;
}

void Thread::setTitle(const QString &title)
{
    if (std::exchange(m_title, title) != title)
        emit statusChanged();
}

const Connection *Thread::connection() const
{
    return m_connection ? &*m_connection : nullptr;
}

void Thread::setConnection(Connection connection)
{
    if (!m_connection)
        return;
    m_connection = std::move(connection);
    emit statusChanged();
}

const Summary &Thread::summary() const
{
    return m_summary;
}

bool Thread::isBusy() const
{
    return m_isRestoring || !m_pipeline->isSettled()
        || (m_client && (m_client->isBusy() || m_summary.isRunning()));
}

ThreadStatus Thread::status() const
{
    if (!m_connection)
        return statusOf(m_summary, Source::File, isBusy());
    if (m_isRestoring || m_task == Task::Reading)
        return ThreadStatus::Loading;
    // Keep-alives between runs make a thread busy for a frame, and another client can start a run.
    return statusOf(m_summary, Source::Agent, m_task == Task::Running || (m_client && m_summary.isRunning()));
}

Result<> Thread::send(const UserMessage &message)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->send(m_history, message)) : ready;
}

Result<> Thread::answer(const Answer &answer)
{
    return answerAll({answer});
}

Result<> Thread::answerAll(const std::vector<Answer> &answers)
{
    if (!m_connection)
        return Error{"A file is read-only."};
    if (!canBeAnswered())
        return Error{"The agent is working, and is not waiting for an answer."};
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

const std::vector<Answer> &Thread::heldAnswers() const
{
    return m_heldAnswers.all();
}

Result<> Thread::retry()
{
    if (const Result<> ready = prepareCommand(); !ready)
        return ready;
    if (!isFailure(m_summary.run.outcome) && !m_summary.canContinue)
        return Error{"Only a run that failed can be tried again."};
    const std::vector<Answer> answers = m_ledger ? m_ledger->undelivered() : std::vector<Answer>();
    // The last request may hold the answer to an earlier question that had the same id.
    if (m_ledger && !m_summary.questions.empty())
        return answers.empty() ? Error{"The agent is waiting for an answer."} : answerAll(answers);
    m_heldAnswers.take();
    const auto command = [this] { return m_client->retry(m_history); };
    return answers.empty() || m_summary.canContinue ? commandGiven(command())
                                                    : sendOnceRecorded(answers, command);
}

Result<> Thread::edit(RowId row, const QString &text)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    const Result<Json> message = turn ? reworded(turn->message, text) : turn.error();
    return message ? commandGiven(m_client->restart(m_history, *turn, *message)) : message.error();
}

Result<> Thread::regenerate(RowId row)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    return turn ? commandGiven(m_client->restart(m_history, *turn, turn->message)) : turn.error();
}

Result<> Thread::fork(RowId row, const CheckpointRow &checkpoint)
{
    const Result<TurnStart> turn = prepareAttempt(row);
    return turn ? commandGiven(m_client->fork(m_history, *turn, checkpoint.checkpointId)) : turn.error();
}

Result<> Thread::runAgain(RowId row, const std::string &checkpoint, const Json &before, const Json &after)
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

Result<> Thread::showAttempt(RowId row, size_t number)
{
    if (isBusy())
        return Error{"The agent is still working. Wait for it, or stop it."};
    m_pipeline->showAttempt(row, number);
    return commandGiven({}, Task::Reading);
}

Result<> Thread::loadFromServer(const QString &threadId)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->load(threadId.toStdString()), Task::Reading) : ready;
}

void Thread::stop()
{
    if (m_client)
        m_client->stop();
}

void Thread::saveRecording(const QString &path)
{
    m_pipeline->save(path);
}

void Thread::saveMarkdown(const QString &path)
{
    const QString agent = m_connection ? m_connection->name : tr("Agent");
    m_pipeline->saveText(path, [rows = m_rows, agent, title = title()] {
        return markdownOf(rows, agent.toStdString(), title.toStdString());
    });
}

void Thread::readJournal(JournalJob job)
{
    m_pipeline->readJournal(std::move(job));
}

void Thread::beginRestoring()
{
    m_isRestoring = m_hasJournal = true;
}

void Thread::showCachedRows(std::vector<Row> rows)
{
    ChangeSet changes;
    if (!rows.empty())
        changes.insertions.push_back({0, std::move(rows)});
    changeRows(changes);
}

void Thread::restore(StoredJournal journal)
{
    m_pipeline->restore(std::move(journal));
}

void Thread::setHeld(bool held)
{
    m_isHeld = held;
    pace();
}

Result<> Thread::prepareCommand()
{
    if (!m_connection)
        return Error{"A file is read-only."};
    if (isBusy())
        return Error{m_isRestoring ? "The thread is still loading."
                                   : "The agent is still working. Wait for it, or stop it."};
    if (const Result<> usable = m_soundness ? checkCredentials(*m_connection) : m_soundness; !usable)
        return usable;
    if (m_hasJournal && journalProtocolOf(*m_connection) != m_summary.protocol)
        return Error{"A thread cannot change its protocol. Start a new thread."};
    m_entriesBeforeCommand = m_pipeline->pushedCount();
    if (!m_hasJournal || !m_client)
        return openClient();
    m_client->setConnection(*m_connection);
    return {};
}

Result<TurnStart> Thread::prepareAttempt(RowId row)
{
    if (const Result<> ready = prepareCommand(); !ready)
        return ready.error();
    const TurnStart *turn = m_history.turnOf(row);
    if (!turn)
        return Error{"No message of yours led to this, so there is nothing to run again."};
    m_heldAnswers.take();
    return *turn;
}

Result<> Thread::openClient()
{
    Result<std::unique_ptr<Client>> client = createClient(*m_connection);
    if (!client)
        return client.error();
    m_client = std::move(*client);
    connect(m_client.get(), &Client::entryMade, this, &Thread::record);
    connect(m_client.get(), &Client::finished, this, &Thread::announceStatus);
    m_client->continueAfterLink(m_lastRestoredLink);
    if (!m_hasJournal) {
        m_summary.protocol = journalProtocolOf(*m_connection);
        m_pipeline->start(m_summary.protocol);
    }
    return {};
}

Result<> Thread::commandGiven(Result<> result, Task task)
{
    m_task = task;
    announceStatus();
    return result;
}

void Thread::announceStatus()
{
    if (!isBusy())
        m_task = Task::None;
    emit statusChanged();
}

Result<> Thread::sendHeldAnswers()
{
    const std::vector<Answer> answers = m_heldAnswers.take();
    const Result<> ready = prepareCommand();
    return ready ? sendOnceRecorded(answers, [&] { return m_client->answer(m_history, answers); })
                 : commandGiven(ready);
}

Result<> Thread::sendOnceRecorded(const std::vector<Answer> &answers,
                                  const std::function<Result<>()> &command)
{
    if (!m_ledger)
        return commandGiven(command());
    const auto release = [this](bool mayLeave) {
        if (!mayLeave)
            stop();
        m_awaitsLedger = false;
        pace();
    };
    m_awaitsLedger = true;
    pace();
    const Result<> admitted = m_ledger->admit(answers);
    const Result<> given = admitted ? command() : admitted;
    given ? m_ledger->record(release) : release(false);
    return commandGiven(given);
}

// Right after a command the summary still lists the questions that were just answered. Going by it
// would let a double click send an answer twice.
bool Thread::canBeAnswered() const
{
    return !isBusy() || (m_pipeline->reportedCount() > m_entriesBeforeCommand && !m_summary.isRunning());
}

void Thread::record(const Entry &entry)
{
    m_hasJournal = true;
    m_pipeline->push(entry);
    emit entryMade(entry);
    pace();
}

void Thread::pace()
{
    if (m_client)
        m_client->setPaused(m_isHeld || m_awaitsLedger || m_pipeline->isBehind());
}

void Thread::apply(const Report &report)
{
    if (m_isRestoring && !report.restoration)
        return;
    m_summary = report.summary;
    m_loadedShare = report.loadedShare;
    if (report.history)
        m_history = *report.history;
    if (!report.fileTitle.empty())
        m_title = QString::fromStdString(report.fileTitle);
    pace();
    m_heldAnswers.prune(m_summary.questions, currentTime());

    if (report.restoration)
        finishRestoring(report);
    else
        changeRows(report.changes);
    if (isBusy() || !m_heldAnswers.covers(m_summary.questions))
        announceStatus();
    else if (const Result<> sent = sendHeldAnswers(); !sent)
        emit failed(QString::fromStdString(sent.error().message));
}

void Thread::finishRestoring(const Report &report)
{
    m_lastRestoredLink = report.restoration->lastLink;
    m_soundness = report.restoration->outcome;
    for (const Entry &entry : report.restoration->closingEntries)
        emit entryMade(entry);
    m_isRestoring = false;

    const std::vector<Row> none;
    const auto &replayed = report.changes.insertions.empty() ? none : report.changes.insertions.front().rows;
    // Of a damaged journal, the cache may hold more than is left.
    if (m_soundness || replayed.size() > m_rows.size())
        changeRows(ChangeSet::between(m_rows, replayed));
    if (!m_soundness)
        emit failed(QString::fromStdString(m_soundness.error().message));
}

void Thread::changeRows(const ChangeSet &changes)
{
    changes.applyTo(m_rows);
    if (!changes.isEmpty())
        emit rowsChanged(changes);
}

} // namespace sightglass
