#include "core/workspace/thread.h"

#include "core/clients/client.h"
#include "core/clients/messages.h"
#include "core/net/http_stream.h"
#include "core/workspace/pipeline.h"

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

Thread::Thread(QObject *parent)
    : QObject(parent)
    , m_pipeline(std::make_unique<Pipeline>())
{
    connect(m_pipeline.get(), &Pipeline::reported, this, &Thread::apply);
    connect(m_pipeline.get(), &Pipeline::saved, this, &Thread::saved);
    connect(m_pipeline.get(), &Pipeline::failed, this, &Thread::failed);
}

Thread::Thread(Connection connection, QObject *parent)
    : Thread(parent)
{
    m_summary.protocol = journalProtocolOf(connection);
    m_connection = std::move(connection);
}

Thread::Thread(const QString &path, QObject *parent)
    : Thread(parent)
{
    m_fileTitle = QFileInfo(path).fileName();
    m_pipeline->load(path);
}

Thread::~Thread() = default;

QString Thread::title() const
{
    if (!m_connection)
        return m_fileTitle;
    const QString start = QString::fromStdString(m_summary.firstMessage).simplified();
    return start.isEmpty() ? tr("New thread") : start;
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
    return !m_pipeline->isSettled() || (m_client && m_client->isBusy());
}

Result<> Thread::send(const UserMessage &message)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->send(m_history, message)) : ready;
}

Result<> Thread::answer(const Answer &answer)
{
    if (!m_connection)
        return Error{"A file is read-only."};
    if (!canBeAnswered())
        return Error{"The agent is working, and is not waiting for an answer."};
    if (const Result<> held = m_heldAnswers.hold(m_summary.questions, answer, currentTime()); !held)
        return held;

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
    m_heldAnswers.take();
    return commandGiven(m_client->retry(m_history));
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

Result<> Thread::showAttempt(RowId row, size_t number)
{
    if (isBusy())
        return Error{"The agent is still working. Wait for it, or stop it."};
    m_pipeline->showAttempt(row, number);
    return commandGiven({});
}

Result<> Thread::loadFromServer(const QString &threadId)
{
    const Result<> ready = prepareCommand();
    return ready ? commandGiven(m_client->load(threadId.toStdString())) : ready;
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

Result<> Thread::prepareCommand()
{
    if (!m_connection)
        return Error{"A file is read-only."};
    if (isBusy())
        return Error{"The agent is still working. Wait for it, or stop it."};
    m_entriesBeforeCommand = m_pipeline->pushedCount();
    if (m_entriesBeforeCommand == 0)
        return openClient();
    if (journalProtocolOf(*m_connection) != m_summary.protocol)
        return Error{"A thread cannot change its protocol. Start a new thread."};
    m_client->setConnection(*m_connection);
    return {};
}

Result<TurnStart> Thread::prepareAttempt(RowId row)
{
    if (const Result<> ready = prepareCommand(); !ready)
        return ready.error();
    const TurnStart *turn = m_history.turnOfRun(runOf(row));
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
    connect(m_client.get(), &Client::finished, this, &Thread::statusChanged);
    m_pipeline->start(journalProtocolOf(*m_connection));
    return {};
}

Result<> Thread::commandGiven(Result<> result)
{
    emit statusChanged();
    return result;
}

Result<> Thread::sendHeldAnswers()
{
    const std::vector<Answer> answers = m_heldAnswers.take();
    const Result<> ready = prepareCommand();
    return commandGiven(ready ? m_client->answer(m_history, answers) : ready);
}

// Right after a command the summary still lists the questions that were just answered. Going by it
// would let a double click send an answer twice.
bool Thread::canBeAnswered() const
{
    return !isBusy() || (m_pipeline->reportedCount() > m_entriesBeforeCommand && !m_summary.isRunning());
}

void Thread::record(const Entry &entry)
{
    m_pipeline->push(entry);
    m_client->setPaused(m_pipeline->isBehind());
}

void Thread::apply(const Report &report)
{
    m_summary = report.summary;
    if (report.history)
        m_history = *report.history;
    if (!report.fileTitle.empty())
        m_fileTitle = QString::fromStdString(report.fileTitle);
    if (m_client)
        m_client->setPaused(m_pipeline->isBehind());
    m_heldAnswers.prune(m_summary.questions, currentTime());

    if (!report.changes.isEmpty())
        emit rowsChanged(report.changes);
    if (isBusy() || !m_heldAnswers.covers(m_summary.questions))
        emit statusChanged();
    else if (const Result<> sent = sendHeldAnswers(); !sent)
        emit failed(QString::fromStdString(sent.error().message));
}

} // namespace sightglass
