#include "core/store/store_worker.h"

#include "core/platform/private_files.h"
#include "core/store/schema.h"

namespace sightglass {
namespace {

using namespace std::chrono_literals;

constexpr auto batchTime = 60ms;
constexpr size_t largestBatch = 2 << 20;
constexpr auto retryTime = 2s;

} // namespace

StoreWorker::StoreWorker()
{
    for (QTimer *timer : {&m_commitTimer, &m_choreTimer, &m_retryTimer})
        timer->setSingleShot(true);
    m_retryTimer.setInterval(retryTime);
    connect(&m_commitTimer, &QTimer::timeout, this, &StoreWorker::commit);
    connect(&m_retryTimer, &QTimer::timeout, this, &StoreWorker::commit);
    connect(&m_choreTimer, &QTimer::timeout, this, &StoreWorker::doChore);
}

Result<StoreContents> StoreWorker::open(const QString &path)
{
    if (const Result<> made = path.isEmpty() ? Result<>() : makePrivateFile(path); !made)
        return made.error();
    Database &database = m_database.emplace(path);
    if (const Result<> migrated = migrate(database); !migrated)
        return migrated.error();

    QList<ThreadKey> blank;
    StoreContents contents = readContents(database, blank);
    const QList<ThreadKey> halfErased = threadsMarkedDeleted(database);
    if (const Result<> read = database.takeFailure(); !read)
        return read.error();
    // This also shows at once whether the store can be written at all.
    const Result<> tidied = database.transaction([&] {
        for (const ThreadKey thread : std::as_const(blank))
            database.run("DELETE FROM threads WHERE id = ?", {thread});
    });
    for (const ThreadKey thread : halfErased)
        m_indexer.erase(thread);
    carryOn(tidied);
    return contents;
}

void StoreWorker::close()
{
    commit();
    while (m_trouble.isEmpty() && !m_indexer.isEmpty())
        doChore();
    for (QTimer *timer : {&m_commitTimer, &m_choreTimer, &m_retryTimer})
        timer->stop();
    m_database.reset();
}

void StoreWorker::write(Write write)
{
    m_writes.push_back(std::move(write));
    scheduleCommit();
}

Result<> StoreWorker::writeDurably(Write write)
{
    m_writes.push_back(std::move(write));
    m_database->run("PRAGMA synchronous = FULL");
    commit();
    m_database->run("PRAGMA synchronous = NORMAL");
    std::ignore = m_database->takeFailure();
    return m_trouble.isEmpty() ? Result<>() : Error{m_trouble.toStdString()};
}

void StoreWorker::append(ThreadKey thread, Entry entry)
{
    if (const auto *data = std::get_if<Entry::Data>(&entry.content))
        m_batchBytes += data->bytes.size();
    m_journals.try_emplace(thread, thread).first->second.append(std::move(entry));
    // The timer waits behind all the entries that are queued, and a fast stream can queue very many.
    if (m_batchBytes >= largestBatch && m_trouble.isEmpty())
        commit();
    else
        scheduleCommit();
}

void StoreWorker::release(ThreadKey thread)
{
    commit();
    if (m_trouble.isEmpty())
        m_journals.erase(thread);
}

void StoreWorker::saveRows(ThreadKey thread, RowTail tail)
{
    m_indexer.saveRows(thread, std::move(tail));
    scheduleCommit();
}

void StoreWorker::removeThread(ThreadKey thread)
{
    m_journals.erase(thread);
    m_indexer.erase(thread);
    write([thread](Database &database) { markThreadDeleted(database, thread); });
}

void StoreWorker::commit()
{
    m_commitTimer.stop();
    m_batchBytes = 0;
    std::vector<JournalWriter *> journals;
    for (auto &[thread, journal] : m_journals) {
        if (journal.hasUnwritten())
            journals.push_back(&journal);
    }
    const Result<> result = m_database->transaction([&] {
        for (const Write &write : m_writes)
            write(*m_database);
        for (JournalWriter *journal : journals)
            journal->write(*m_database);
    });
    if (result) {
        m_writes.clear();
        for (JournalWriter *journal : journals)
            journal->committed();
    }
    // A commit of nothing succeeds on a full disk, and does not show that the trouble is over.
    const bool mustProve = result && !m_trouble.isEmpty() && !m_indexer.isEmpty();
    carryOn(mustProve ? m_indexer.step(*m_database) : result);
}

Result<> StoreWorker::read(const Write &statements)
{
    if (m_commitTimer.isActive())
        commit();
    statements(*m_database);
    const Result<> result = m_database->takeFailure();
    if (!result && m_database->isDamaged())
        carryOn(result);
    return result;
}

Result<QList<JournalChunk>> StoreWorker::journalOf(ThreadKey thread)
{
    QList<JournalChunk> chunks;
    if (const Result<> done = read([&](Database &database) { chunks = readJournal(database, thread); });
        !done)
        return done.error();
    if (const auto writer = m_journals.find(thread);
        writer != m_journals.end() && writer->second.hasUnwritten())
        chunks.append(writer->second.unwritten());
    return chunks;
}

QList<ThreadKey> StoreWorker::unsavedThreads()
{
    commit();
    QList<ThreadKey> keys;
    for (const auto &[thread, journal] : m_journals) {
        if (journal.hasUnwritten())
            keys.append(thread);
    }
    return keys;
}

void StoreWorker::whenIdle(std::function<void()> done)
{
    m_idleCallbacks.push_back(std::move(done));
    commit();
}

void StoreWorker::scheduleCommit()
{
    if (!m_commitTimer.isActive())
        m_commitTimer.start(m_trouble.isEmpty() ? batchTime : retryTime);
}

void StoreWorker::doChore()
{
    // Rows refer to their thread, which may be among the writes.
    if (!m_writes.empty())
        commit();
    if (m_trouble.isEmpty() && !m_indexer.isEmpty())
        carryOn(m_indexer.step(*m_database));
}

void StoreWorker::carryOn(const Result<> &lastAttempt)
{
    const QString trouble = lastAttempt ? QString() : QString::fromStdString(lastAttempt.error().message);
    if (std::exchange(m_trouble, trouble) != trouble)
        emit troubleChanged(trouble);
    if (!lastAttempt && !m_database->isDamaged())
        m_retryTimer.start();
    else
        m_retryTimer.stop();

    if (lastAttempt && !m_indexer.isEmpty()) {
        m_choreTimer.start();
        return;
    }
    m_choreTimer.stop();
    for (const std::function<void()> &done : std::exchange(m_idleCallbacks, {}))
        done();
}

} // namespace sightglass
