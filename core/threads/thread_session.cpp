#include "core/threads/thread_session.h"

#include "core/clients/text_attachments.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/protocols/registry.h"
#include "core/threads/answer_ledger.h"
#include "core/threads/client_source.h"
#include "core/threads/replay_runner.h"
#include "core/threads/tap_source.h"
#include "core/transcript/markdown_export.h"

#include <QFileInfo>

namespace sightglass {
namespace {

Error stillWorking()
{
    return {formatMessage(QObject::tr("The agent is still working. Wait for it, or stop it."))};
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

ThreadSession::ThreadSession(ThreadKey key, QObject *parent, std::optional<Unattended> unattended)
    : QObject(parent)
    , m_key(key)
    , m_unattended(unattended)
    , m_runner(std::make_unique<ReplayRunner>())
{
    connect(m_runner.get(), &ReplayRunner::reported, this, &ThreadSession::apply);
    connect(m_runner.get(), &ReplayRunner::saved, this, &ThreadSession::saved);
    connect(m_runner.get(), &ReplayRunner::failed, this, &ThreadSession::failed);
}

ThreadSession::ThreadSession(ThreadKey key, Connection connection, QObject *parent,
                             std::optional<Unattended> unattended)
    : ThreadSession(key, parent, unattended)
{
    m_summary.protocol = journalProtocolOf(connection);
    m_connection = std::move(connection);
    makeSource();
}

ThreadSession::ThreadSession(ThreadKey key, const QString &path, QObject *parent)
    : ThreadSession(key, parent, std::nullopt)
{
    m_source = std::make_unique<EntrySource>();
    m_state = State::Loading;
    m_title = QFileInfo(path).fileName();
    m_runner->load(path);
}

ThreadSession::~ThreadSession() = default;

QString ThreadSession::title() const
{
    return m_title.isEmpty() ? tr("New thread") : m_title;
}

void ThreadSession::setTitle(const QString &title)
{
    if (std::exchange(m_title, title) != title)
        emit statusChanged();
}

void ThreadSession::setConnection(Connection connection)
{
    if (!m_connection)
        return;
    const Connection before = std::exchange(*m_connection, std::move(connection));
    if (before.tapPort.has_value() != isTapped()) {
        stop();
        makeSource();
    }
    // The program that is running would come under the rules of the new one.
    if (before.command && addressOf(before) != addressOf(*m_connection))
        stop();
    if (before != *m_connection) {
        m_hasWoken = false;
        attach();
    }
    emit statusChanged();
}

QString ThreadSession::whyReadOnly() const
{
    return m_connection ? sightglass::whyReadOnly(*m_connection) : tr("A file is read-only.");
}

bool ThreadSession::has(Capability capability) const
{
    return m_connection && hasCapability(*m_connection, capability);
}

bool ThreadSession::isBusy() const
{
    return m_state == State::Restoring
        || (!has(Capability::UnaskedRuns) && (!m_runner->isSettled() || m_source->isBusy(m_summary)));
}

ThreadStatus ThreadSession::status() const
{
    if (m_state == State::Restoring || m_state == State::Loading)
        return ThreadStatus::Loading;
    return m_source->statusOf(m_summary, m_state == State::Running);
}

bool ThreadSession::isReconnecting() const
{
    return currentClient() && currentClient()->isReconnecting();
}

QStringList ThreadSession::activeAgents() const
{
    QStringList names = m_activeAgents.keys();
    std::ranges::sort(names, {}, [this](const QString &name) { return m_activeAgents.value(name); });
    return names;
}

Result<> ThreadSession::send(const UserMessage &message)
{
    const Result<Client *> client = prepareCommand();
    if (!client)
        return client.error();
    const UserMessage sent = withTextFilesInline(message);
    (*client)->noteSecretsIn(sent);
    const Result<> ready =
        (*client)->checkSecretsIn(Json::array({sent.text.toStdString(), sent.input.toText()}));
    return ready ? enter(State::Running, (*client)->send(m_history, sent)) : ready;
}

Result<> ThreadSession::act(const a2ui::Action &action)
{
    const Result<Client *> client = prepareCommand();
    return client ? enter(State::Running, (*client)->act(m_history, action)) : client.error();
}

void ThreadSession::editSurface(RowId row, const std::string &path, const Json &value)
{
    const auto found = std::ranges::find(rows(), row, &Row::id);
    const SurfaceRow *surface = found == rows().end() ? nullptr : found->as<SurfaceRow>();
    if (!surface || !m_connection || !m_journal.soundness)
        return;
    const Entry entry{currentTime(), 0, Entry::Edit{surface->surfaceId, path, value, runOf(row)}};
    m_state == State::Restoring ? m_earlyEdits.push_back(entry) : record(entry);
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
        return Error{formatMessage(tr("The agent is working, and is not waiting for an answer."))};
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
    if (isComplete && (!isBusy() || m_summary.awaitsReply()))
        return sendHeldAnswers();
    // The run has paused, but its response has not ended. The answers leave once it has.
    if (isComplete)
        stop();
    emit statusChanged();
    return {};
}

// Right after a command the summary still lists the questions that were just answered. Going by it
// would let a double click send an answer twice.
bool ThreadSession::canBeAnswered() const
{
    const bool isUpToDate = m_runner->reportedCount() > m_entriesBeforeCommand;
    if (m_summary.awaitsReply())
        return isUpToDate;
    return !isBusy() || (isUpToDate && !m_summary.isRunning());
}

Result<> ThreadSession::retry()
{
    const Result<Client *> client = prepareCommand();
    if (!client)
        return client.error();
    const bool hasFailed = m_summary.run.brokeOff() && m_summary.run.outcome != Outcome::Cancelled;
    if (!hasFailed && !m_summary.canContinue)
        return Error{formatMessage(tr("Only a run that failed can be tried again."))};
    if (const auto wait = retryWait().count(); wait > 0)
        return Error{formatMessage(tr("The server has asked to wait. Try again in %1 s.").arg(wait))};
    const std::vector<Answer> answers = m_ledger ? m_ledger->undelivered() : std::vector<Answer>();
    // The last request may hold the answer to an earlier question that had the same id.
    if (m_ledger && !m_summary.questions.empty())
        return answers.empty() ? Error{formatMessage(tr("The agent is waiting for an answer."))}
                               : answerAll(answers);
    if (const Result<> whole = (*client)->checkSecretsIn(newsIn(m_history.lastInput));
        !whole && !m_summary.canContinue)
        return whole;
    m_heldAnswers.take();
    AnswerLedger *ledger = answers.empty() || m_summary.canContinue ? nullptr : m_ledger;
    return enter(State::Running, clientSource()->sendOnceRecorded(
                                     ledger, answers, [&] { return (*client)->retry(m_history); }));
}

std::chrono::seconds ThreadSession::retryWait() const
{
    const std::chrono::duration<double, std::milli> left(
        std::max(m_summary.run.retryAt - currentTime(), 0.0));
    return std::chrono::ceil<std::chrono::seconds>(left);
}

Result<> ThreadSession::attempt(const NewAttempt &wanted)
{
    const Result<Client *> client = prepareCommand();
    const Result<TurnStart> turn = client ? wanted.turnIn(m_history, **client) : client.error();
    if (!turn)
        return turn.error();
    m_heldAnswers.take();
    return enter(State::Running, wanted.start(m_history, **client, *turn));
}

Result<> ThreadSession::showAttempt(RowId row, size_t number)
{
    if (isBusy())
        return stillWorking();
    m_runner->showAttempt(row, number);
    return enter(State::Loading, {});
}

Result<> ThreadSession::loadFromServer(const QString &threadId)
{
    const Result<Client *> client = prepareCommand();
    return client ? enter(State::Loading, (*client)->load(m_history, threadId.toStdString()))
                  : client.error();
}

void ThreadSession::wake()
{
    if (!has(Capability::Wakes) || isBusy() || std::exchange(m_hasWoken, true))
        return;
    const bool isUnused = m_isOnlyAwake || m_journal.protocol.empty();
    // Whatever is in the way is said when a message is sent.
    const Result<Client *> client = prepareCommand();
    m_isOnlyAwake = isUnused;
    if (client)
        (*client)->wake(m_history);
}

Result<> ThreadSession::choose(const std::string &setting, const std::string &choice)
{
    Client *working = isBusy() ? currentClient() : nullptr;
    const bool wasOnlyAwake = m_isOnlyAwake;
    const Result<Client *> client = working ? Result<Client *>(working) : prepareCommand();
    m_isOnlyAwake = wasOnlyAwake;
    return client ? (*client)->choose(m_history, setting, choice) : client.error();
}

void ThreadSession::attach()
{
    if (m_state != State::Restoring)
        m_source->begin();
}

void ThreadSession::setOnScreen(bool isOnScreen)
{
    if (ClientSource *source = clientSource())
        source->setOnScreen(isOnScreen);
}

void ThreadSession::appendTapEntry(const std::string &protocol, const Entry &entry)
{
    if (auto *tap = dynamic_cast<TapSource *>(m_source.get()))
        tap->append(protocol, entry);
}

void ThreadSession::stop()
{
    m_source->stop();
}

bool ThreadSession::canStopAgent() const
{
    if (has(Capability::UnaskedRuns))
        return status() == ThreadStatus::Running && currentClient() && currentClient()->canInterrupt();
    return status() == ThreadStatus::Running || m_summary.awaitsReply();
}

void ThreadSession::stopAgent()
{
    if (!has(Capability::UnaskedRuns))
        stop();
    else if (canStopAgent())
        currentClient()->interrupt();
}

void ThreadSession::saveRecording(const QString &path)
{
    m_runner->save(path);
}

void ThreadSession::saveMarkdown(const QString &path)
{
    const QString agent = m_connection ? m_connection->name : tr("Agent");
    m_runner->saveText(path, [rows = rows(), agent, title = title()] {
        return markdownOf(rows, agent.toStdString(), title.toStdString());
    });
}

ThreadJournal &ThreadSession::journal()
{
    return m_runner->journal();
}

void ThreadSession::readJournal(JournalJob job)
{
    m_runner->readJournal(std::move(job));
}

Replay &ThreadSession::finishedReplay()
{
    return m_runner->finishedReplay();
}

void ThreadSession::beginRestoring()
{
    m_state = State::Restoring;
    m_journal.isRestoring = true;
}

void ThreadSession::showCachedRows(std::vector<Row> rows)
{
    ChangeSet changes;
    if (!rows.empty())
        changes.insertions.push_back({0, std::move(rows)});
    changeRows(changes);
}

void ThreadSession::restore(StoredJournal journal, std::vector<Secret> secrets)
{
    m_journal.protocol = journal.protocol;
    m_journal.secrets = std::move(secrets);
    m_runner->restore(std::move(journal));
}

void ThreadSession::setBlocked(bool isBlocked)
{
    if (ClientSource *source = clientSource())
        source->setBlocked(ClientSource::Store, isBlocked);
}

void ThreadSession::makeSource()
{
    if (isTapped())
        m_source = std::make_unique<TapSource>(m_journal);
    else
        m_source = std::make_unique<ClientSource>(*m_connection, m_journal, m_unattended.has_value());
    connect(m_source.get(), &EntrySource::entryMade, this, &ThreadSession::record);
    connect(m_source.get(), &EntrySource::protocolChosen, this, [this](const std::string &protocol) {
        m_summary.protocol = protocol;
        m_runner->start(protocol, m_unattended && m_unattended->isStrict);
    });
    if (const ClientSource *source = clientSource()) {
        connect(source, &ClientSource::secretEntered, this, &ThreadSession::secretEntered);
        connect(source, &ClientSource::protocolFound, this, [this](const QString &protocol) {
            m_connection->protocol = protocol;
            m_connection->isProtocolGuessed = false;
            emit protocolFound(protocol);
        });
        connect(source, &ClientSource::commandFinished, this, &ThreadSession::updateState);
        connect(source, &ClientSource::reconnectingChanged, this, &ThreadSession::statusChanged);
        connect(source, &ClientSource::attachingFailed, this, [this](const std::string &reason) {
            m_summary.link = {LinkState::Lost, reason};
            emit statusChanged();
        });
    }
}

ClientSource *ThreadSession::clientSource() const
{
    return qobject_cast<ClientSource *>(m_source.get());
}

Client *ThreadSession::currentClient() const
{
    const ClientSource *source = clientSource();
    return source ? source->client() : nullptr;
}

Result<Client *> ThreadSession::prepareCommand()
{
    if (const QString reason = whyReadOnly(); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (isBusy())
        return m_state == State::Restoring ? Error{formatMessage(tr("The thread is still loading."))}
                                           : stillWorking();
    m_entriesBeforeCommand = m_runner->pushedCount();
    m_isOnlyAwake = false;
    if (const Result<> prepared = clientSource()->prepare(); !prepared)
        return prepared.error();
    clientSource()->client()->recallSecrets(m_history);
    return clientSource()->client();
}

Result<> ThreadSession::sendHeldAnswers()
{
    const std::vector<Answer> answers = m_heldAnswers.take();
    const bool isReply = m_summary.awaitsReply();
    const Result<Client *> client = isReply ? clientSource()->client() : prepareCommand();
    if (!client)
        return enter(m_state, client.error());
    const size_t entriesBefore = m_runner->pushedCount();
    const Result<> sent = clientSource()->sendOnceRecorded(m_ledger, answers, [&] {
        (*client)->noteSecretsIn({.questions = m_summary.questions}, answers);
        return isReply ? (*client)->reply(m_summary.questions.front(), answers.front())
                       : (*client)->answer(m_history, answers);
    });
    if (sent)
        m_entriesBeforeCommand = entriesBefore;
    return enter(State::Running, sent);
}

Result<> ThreadSession::enter(State state, Result<> command)
{
    m_state = state;
    updateState();
    return command;
}

ThreadSession::State ThreadSession::nextState() const
{
    if (m_journal.isRestoring)
        return State::Restoring;
    // A client may have to ask before it can load, as for a sign-in.
    if (m_summary.awaitsReply() && canBeAnswered() && (m_state != State::Loading || clientSource()))
        return State::Waiting;
    if (m_state == State::Loading && isBusy())
        return State::Loading;
    if (m_runner->isFollowing() && m_summary.isRunning())
        return m_summary.awaitsReply() ? State::Waiting : State::Running;
    // A keep-alive makes a thread busy for a frame, and starts no run.
    if (m_source->isRunning(m_summary) || (m_state == State::Running && isBusy() && !m_runner->isSettled()))
        return State::Running;
    return m_summary.questions.empty() ? State::Idle : State::Waiting;
}

void ThreadSession::updateState()
{
    m_state = nextState();
    if (Client *client = currentClient())
        client->setAwaitingReply(m_state == State::Waiting && m_summary.awaitsReply());
    emit statusChanged();
}

void ThreadSession::record(const Entry &entry)
{
    m_journal.protocol = m_summary.protocol;
    m_journal.lastLink = std::max(m_journal.lastLink, entry.link);
    m_runner->push(entry);
    emit entryMade(entry);
    if (ClientSource *source = clientSource())
        source->setBlocked(ClientSource::Backlog, m_runner->isBehind());
}

void ThreadSession::apply(const Report &report)
{
    if (m_state == State::Restoring && !report.restoration)
        return;
    m_summary = report.summary;
    // It changes with a handover.
    if (!m_journal.protocol.empty())
        m_journal.protocol = m_summary.protocol;
    m_loadedShare = report.loadedShare;
    if (report.history)
        m_history = *report.history;
    if (!report.fileTitle.empty())
        m_title = QString::fromStdString(report.fileTitle);
    if (report.conversationCount > 1)
        emit olderConversationsFound(report.conversationCount);
    m_heldAnswers.prune(m_summary.questions, currentTime());

    if (report.restoration)
        finishRestoring(report);
    else
        changeRows(report.changes);
    for (const ActivityChange &change : report.activity)
        announce(change);
    if (ClientSource *source = clientSource()) {
        source->setBlocked(ClientSource::Backlog, m_runner->isBehind());
        source->setAgentAtWork(hasActiveAgents());
    }
    if (isBusy() || !m_heldAnswers.covers(m_summary.questions))
        updateState();
    else if (const Result<> sent = sendHeldAnswers(); !sent)
        emit failed(QString::fromStdString(sent.error().message));
}

void ThreadSession::announce(const ActivityChange &change)
{
    const QString name = QString::fromStdString(change.name);
    if (change.active)
        m_activeAgents.insert(name, ++m_activationCount);
    else
        m_activeAgents.remove(name);
    emit agentActivityChanged(name, change.active, change.pendingDeliveries,
                              QString::fromStdString(change.reason), QString::fromStdString(change.eventId));
}

void ThreadSession::finishRestoring(const Report &report)
{
    const Restoration &restoration = *report.restoration;
    for (const Entry &entry : restoration.closingEntries)
        emit entryMade(entry);
    m_journal.lastLink = restoration.lastLink;
    m_journal.bookmark = restoration.bookmark;
    m_journal.soundness = restoration.outcome;
    m_journal.isRestoring = false;
    m_state = State::Idle;

    const std::vector<Row> none;
    const auto &replayed = report.changes.insertions.empty() ? none : report.changes.insertions.front().rows;
    // Of a damaged journal, the cache may hold more than is left.
    if (restoration.outcome || replayed.size() > rows().size())
        changeRows(ChangeSet::between(rows(), replayed));
    if (!restoration.outcome)
        emit failed(QString::fromStdString(restoration.outcome.error().message));
    for (const Entry &edit : std::exchange(m_earlyEdits, {}))
        record(edit);
    attach();
}

void ThreadSession::changeRows(const ChangeSet &changes)
{
    m_rows.apply(changes);
    if (!changes.isEmpty())
        emit rowsChanged(changes);
}

} // namespace sightglass
