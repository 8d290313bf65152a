#include "core/workspace/thread_persistence.h"

#include "core/format_message.h"
#include "core/replay/replay.h"
#include "core/store/search_index.h"
#include "core/store/store.h"
#include "core/store/thread_journal.h"
#include "core/threads/restorer.h"
#include "core/threads/thread_session.h"
#include "core/workspace/connections.h"
#include "core/workspace/thread_agents.h"
#include "core/workspace/thread_index.h"
#include "core/workspace/thread_secrets.h"

#include <QDateTime>

namespace sightglass {
namespace {

/// Rows are derived from the journal, so during a run they need only be fresh enough for search.
constexpr std::chrono::seconds rowDelay{2};
const QString branchNote = "branch";

} // namespace

ThreadPersistence::ThreadPersistence(ThreadSession &thread, Store &store, ThreadIndex &threadIndex,
                                     Connections &connections, ThreadSecrets &secrets)
    : m_thread(thread)
    , m_store(store)
    , m_threadIndex(threadIndex)
    , m_connections(connections)
    , m_secrets(secrets)
{
    thread.journal().setLoader(store.journalLoader(thread.key()));
    m_rowTimer.setSingleShot(true);
    m_rowTimer.setInterval(rowDelay);
    connect(&m_rowTimer, &QTimer::timeout, this, &ThreadPersistence::saveRows);
    connect(&thread, &ThreadSession::entryMade, this, &ThreadPersistence::record);
    connect(&thread, &ThreadSession::secretEntered, this, &ThreadPersistence::keepSecret);
    connect(&thread, &ThreadSession::protocolFound, this, [this](const QString &protocol) {
        m_connections.confirmProtocol(m_thread.connection()->id, protocol);
    });
    connect(&thread, &ThreadSession::rowsChanged, this, &ThreadPersistence::noteRows);
    connect(&thread, &ThreadSession::statusChanged, this, &ThreadPersistence::noteStatus);
}

ThreadPersistence::~ThreadPersistence()
{
    saveRows();
    // Nothing is known of a watched agent once nobody watches.
    if (m_thread.has(Capability::UnaskedRuns))
        m_threadIndex.edit(m_thread.key(), [](ThreadRecord &record) { record.status = ThreadStatus::Idle; });
    m_store.release(m_thread.key());
    m_thread.setBlocked(false);
}

void ThreadPersistence::load()
{
    const std::string protocol = m_threadIndex.record(m_thread.key()).protocol.toStdString();
    if (!protocol.empty())
        m_thread.beginRestoring();
    m_hasNotes = false;
    m_store.loadPreview(m_thread.key(), this, [this](Store::Preview preview) {
        m_notes = std::move(preview.notes);
        m_hasNotes = true;
        m_thread.showCachedRows(std::move(preview.rows));
        emit notesLoaded();
    });
    if (protocol.empty())
        return m_thread.attach();
    m_store.loadJournal(m_thread.key(), this, [this, protocol](const Result<QList<JournalChunk>> &chunks) {
        const auto restore = [this, protocol, chunks](std::vector<Secret> secrets) {
            m_thread.restore({protocol, chunks, note(branchNote).toStdString()}, std::move(secrets));
        };
        if (isKnownProtocol(protocol))
            m_secrets.read(note(ThreadSecrets::noteName), this, restore);
        else
            m_thread.restore(
                {"ag-ui", Error{formatMessage(QObject::tr("This version of Sightglass does not read %1."),
                                              protocol)}});
    });
}

void ThreadPersistence::setViewed(bool viewed)
{
    m_isViewed = viewed;
    m_thread.setOnScreen(viewed);
    if (viewed)
        m_threadIndex.edit(m_thread.key(), [](ThreadRecord &record) { record.isUnread = false; });
}

void ThreadPersistence::setNote(const QString &name, const QByteArray &value)
{
    if (std::exchange(m_notes[name], value) != value)
        m_store.saveNote(m_thread.key(), name, value);
}

void ThreadPersistence::record(const Entry &entry)
{
    if (m_thread.state() != ThreadSession::State::Restoring)
        noteHealth(entry);
    if (m_thread.isOnlyAwake())
        return m_earlyEntries.push_back(entry);
    if (m_threadIndex.record(m_thread.key()).protocol.isEmpty())
        noteFirstEntry();
    for (const Entry &early : std::exchange(m_earlyEntries, {}))
        append(early);
    append(entry);
    if (std::holds_alternative<Entry::Request>(entry.content)
        || std::holds_alternative<Entry::Sent>(entry.content))
        holdUntilStored();
}

void ThreadPersistence::append(const Entry &entry)
{
    m_store.append(m_thread.key(), entry);
    m_thread.journal().noteStored();
}

void ThreadPersistence::keepSecret(const Secret &secret)
{
    QByteArray entries = note(ThreadSecrets::noteName);
    m_secrets.keep(ThreadSecrets::addEntryTo(entries), {secret});
    setNote(ThreadSecrets::noteName, entries);
}

void ThreadPersistence::noteFirstEntry()
{
    m_threadIndex.edit(m_thread.key(), [this](ThreadRecord &record) {
        record.protocol = QString::fromStdString(m_thread.summary().protocol);
    });
}

// No crash can leave the agent with a message that the journal lacks.
void ThreadPersistence::holdUntilStored()
{
    ++m_unstoredRequests;
    m_thread.setBlocked(true);
    const auto release = [this] { m_thread.setBlocked(--m_unstoredRequests > 0); };
    // Queued, so that the status that the command is about to announce is in the same transaction.
    QMetaObject::invokeMethod(this, [this, release] { m_store.commit(this, release); }, Qt::QueuedConnection);
}

void ThreadPersistence::noteHealth(const Entry &entry)
{
    const QString &id = m_thread.connection()->id;
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        const int status = response->status;
        if (status == 401 || status == 403 || status >= 500)
            m_connections.setHealth(id,
                                    {Health::State::Failing, tr("It answered with status %1.").arg(status)});
        else
            m_connections.setHealth(id, {Health::State::Reachable});
    } else if (const auto *request = std::get_if<Entry::Request>(&entry.content);
               request && request->method == spawnMethod) {
        m_connections.setHealth(id, {Health::State::Reachable});
    } else if (const auto *end = std::get_if<Entry::End>(&entry.content);
               end && end->how == Entry::End::How::Lost) {
        m_connections.setHealth(id, {Health::State::Failing, QString::fromStdString(end->reason)});
    }
}

void ThreadPersistence::noteRows(const ChangeSet &changes)
{
    if (m_thread.state() == ThreadSession::State::Restoring)
        return;
    m_firstUnsavedRow = std::min(changes.firstIndex(), m_firstUnsavedRow.value_or(changes.firstIndex()));
    if (!m_rowTimer.isActive())
        m_rowTimer.start();
}

void ThreadPersistence::noteStatus()
{
    const ThreadStatus status = m_thread.status();
    if (status == ThreadStatus::Loading)
        return;
    const Summary &summary = m_thread.summary();
    if (const ThreadRecord &record = m_threadIndex.record(m_thread.key()); record.title.isEmpty()) {
        // The one thread of a watched agent is about no one message, but that of its subagent is.
        const bool goesByName = m_thread.has(Capability::UnaskedRuns) && record.agent.isEmpty();
        m_threadIndex.rename(m_thread.key(), goesByName ? m_thread.connection()->name
                                                        : QString::fromStdString(summary.firstMessage));
    }

    const bool isRunning = status == ThreadStatus::Running;
    m_threadIndex.edit(m_thread.key(), [&](ThreadRecord &record) {
        if (isRunning != (record.status == ThreadStatus::Running)) {
            record.updatedAt = QDateTime::currentMSecsSinceEpoch();
            record.isUnread = !isRunning && !m_isViewed;
            record.isArchived = record.isArchived && !isRunning;
        }
        record.status = status;
        // Until the server has taken a run, a wrong agent can still be mended in the connection.
        if (record.agent.isEmpty() && summary.run.hasStarted && choosesAgent(*m_thread.connection()))
            record.agent = m_thread.connection()->agent;
        record.remoteId = QString::fromStdString(summary.threadId);
    });
    const bool isOnOlderBranch = !isRunning && m_thread.showsOlderBranch();
    setNote(branchNote, isOnOlderBranch ? QByteArray::fromStdString(summary.run.id) : QByteArray());
    if (!isRunning)
        saveRows();
}

void ThreadPersistence::saveRows()
{
    m_rowTimer.stop();
    if (!m_firstUnsavedRow || m_thread.isOnlyAwake())
        return;
    const std::vector<Row> &rows = m_thread.rows();
    const size_t page = std::min(*std::exchange(m_firstUnsavedRow, {}), rows.size()) / rowsPerPage;
    std::vector<Row> saved(rows.begin() + std::ptrdiff_t(page * rowsPerPage), rows.end());
    std::erase_if(saved, [](const Row &row) { return row.as<PreviewRow>(); });
    if (std::ranges::any_of(rows, [](const Row &row) { return row.attempt->count > 0; })) {
        QList<size_t> runs;
        for (const Row &row : saved) {
            if (runs.isEmpty() || runs.last() != runOf(row.id))
                runs.append(runOf(row.id));
        }
        m_store.write([key = m_thread.key(), page, runs](Database &database) {
            keepOtherAttempts(database, key, page * rowsPerPage, runs);
        });
    }
    m_store.saveRows(m_thread.key(), {page, std::move(saved)});
}

} // namespace sightglass
