#include "core/threads/thread_session.h"

#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/protocols/registry.h"
#include "core/threads/replay_runner.h"
#include "core/threads/thread_status.h"
#include "core/transcript/markdown_export.h"

#include <QFileInfo>

namespace sightglass {

ThreadSession::ThreadSession(ThreadKey key, QObject *parent)
    : QObject(parent)
    , m_key(key)
    , m_runner(std::make_unique<ReplayRunner>())
{
    connect(m_runner.get(), &ReplayRunner::reported, this, &ThreadSession::apply);
    connect(m_runner.get(), &ReplayRunner::saved, this, &ThreadSession::saved);
    connect(m_runner.get(), &ReplayRunner::failed, this, &ThreadSession::failed);
    connect(&m_client, &ClientSlot::entryMade, this, &ThreadSession::record);
    connect(&m_client, &ClientSlot::secretEntered, this, &ThreadSession::secretEntered);
    connect(&m_client, &ClientSlot::finished, this, &ThreadSession::announceStatus);
}

ThreadSession::ThreadSession(ThreadKey key, Connection connection, QObject *parent)
    : ThreadSession(key, parent)
{
    m_summary.protocol = journalProtocolOf(connection);
    m_connection = std::move(connection);
}

ThreadSession::ThreadSession(ThreadKey key, const QString &path, QObject *parent)
    : ThreadSession(key, parent)
{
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
    const bool hasChanged = std::exchange(*m_connection, std::move(connection)) != *m_connection;
    if (hasChanged && !m_isRestoring)
        attach();
    emit statusChanged();
}

QString ThreadSession::whyReadOnly() const
{
    if (!m_connection)
        return tr("A file is read-only.");
    return sightglass::whyReadOnly(*m_connection);
}

bool ThreadSession::staysAttached() const
{
    return m_connection && hasCapability(*m_connection, Capability::LastingLink);
}

bool ThreadSession::isBusy() const
{
    if (m_isRestoring || staysAttached())
        return m_isRestoring;
    return !m_runner->isSettled() || m_tapLinkIds.hasOpenLink()
        || (m_client && (m_client->isBusy() || m_summary.isRunning()));
}

ThreadStatus ThreadSession::status() const
{
    if (!m_connection)
        return statusOf(m_summary, Source::File, isBusy());
    if (m_isRestoring || m_task == Task::Reading)
        return ThreadStatus::Loading;
    // As in a file, a question is not ours to answer.
    if (isTapped())
        return isBusy() && m_summary.isRunning() ? ThreadStatus::Running
                                                 : statusOf(m_summary, Source::File, false);
    if (staysAttached())
        return attachedStatusOf(m_summary, !m_activeAgents.isEmpty());
    // Keep-alives between runs make a thread busy for a frame, and another client can start a run.
    return statusOf(m_summary, Source::Agent, m_task == Task::Running || (m_client && m_summary.isRunning()));
}

void ThreadSession::attach()
{
    if (!staysAttached())
        return;
    if (const Result<> ready = prepareClient(); ready) {
        m_client.attach();
    } else {
        m_summary.link = {LinkStatus::State::Lost, ready.error().message};
        emit statusChanged();
    }
}

void ThreadSession::setOnScreen(bool isOnScreen)
{
    m_client.setOnScreen(isOnScreen);
}

void ThreadSession::stop()
{
    m_client.stop();
    m_tapLinkIds.abandon();
}

void ThreadSession::saveRecording(const QString &path)
{
    m_runner->save(path);
}

void ThreadSession::saveMarkdown(const QString &path)
{
    const QString agent = m_connection ? m_connection->name : tr("Agent");
    m_runner->saveText(path, [rows = m_rows, agent, title = title()] {
        return markdownOf(rows, agent.toStdString(), title.toStdString());
    });
}

void ThreadSession::readJournal(JournalJob job)
{
    m_runner->readJournal(std::move(job));
}

void ThreadSession::beginRestoring()
{
    m_isRestoring = m_hasJournal = true;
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
    m_client.restoreSecrets(std::move(secrets));
    m_runner->restore(std::move(journal));
}

void ThreadSession::setHeld(bool held)
{
    m_client.setHold(ClientSlot::Store, held);
}

Result<> ThreadSession::prepareClient()
{
    if (const Result<> usable = m_soundness ? checkCredentials(*m_connection) : m_soundness; !usable)
        return usable;
    if (m_hasJournal && journalProtocolOf(*m_connection) != m_summary.protocol)
        return Error{formatMessage(QObject::tr("A thread cannot change its protocol. Start a new thread."))};
    if (const Result<> prepared = m_client.prepare(*m_connection, !m_hasJournal); !prepared || m_hasJournal)
        return prepared;
    m_summary.protocol = journalProtocolOf(*m_connection);
    m_runner->start(m_summary.protocol);
    return {};
}

Result<> ThreadSession::commandGiven(Result<> result, Task task)
{
    m_task = task;
    announceStatus();
    return result;
}

void ThreadSession::announceStatus()
{
    if (!isBusy())
        m_task = Task::None;
    emit statusChanged();
}

void ThreadSession::record(const Entry &entry)
{
    m_hasJournal = true;
    m_runner->push(entry);
    emit entryMade(entry);
    m_client.setHold(ClientSlot::Backlog, m_runner->isBehind());
}

void ThreadSession::apply(const Report &report)
{
    if (m_isRestoring && !report.restoration)
        return;
    m_summary = report.summary;
    m_loadedShare = report.loadedShare;
    if (report.history)
        m_history = *report.history;
    if (!report.fileTitle.empty())
        m_title = QString::fromStdString(report.fileTitle);
    if (report.conversationCount > 1)
        emit olderConversationsFound(report.conversationCount);
    m_client.setHold(ClientSlot::Backlog, m_runner->isBehind());
    m_heldAnswers.prune(m_summary.questions, currentTime());

    if (report.restoration)
        finishRestoring(report);
    else
        changeRows(report.changes);
    for (const ActivityChange &change : report.activity)
        announce(change);
    m_client.setAgentAtWork(!m_activeAgents.isEmpty());
    if (isBusy() || !m_heldAnswers.covers(m_summary.questions))
        announceStatus();
    else if (const Result<> sent = sendHeldAnswers(); !sent)
        emit failed(QString::fromStdString(sent.error().message));
}

void ThreadSession::announce(const ActivityChange &change)
{
    const QString name = QString::fromStdString(change.name);
    if (change.active)
        m_activeAgents.append(name);
    else
        m_activeAgents.removeOne(name);
    emit agentActivityChanged(name, change.active, change.pendingDeliveries,
                              QString::fromStdString(change.reason), QString::fromStdString(change.eventId));
}

void ThreadSession::finishRestoring(const Report &report)
{
    m_client.continueAfter(*report.restoration);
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
    for (const Entry &edit : std::exchange(m_earlyEdits, {}))
        record(edit);
    attach();
    overhearAfter(report.restoration->lastLink);
}

void ThreadSession::changeRows(const ChangeSet &changes)
{
    changes.applyTo(m_rows);
    if (!changes.isEmpty())
        emit rowsChanged(changes);
}

} // namespace sightglass
