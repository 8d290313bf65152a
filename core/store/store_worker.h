#pragma once

#include "core/store/background_indexer.h"
#include "core/store/database.h"
#include "core/store/stored_journal.h"
#include "core/store/thread_tables.h"

#include <QTimer>

namespace sightglass {

/// The half of a store that lives on its thread. It gathers writes into one transaction every few
/// hundredths of a second, and keeps them for another try if that fails.
class StoreWorker : public QObject
{
    Q_OBJECT

public:
    using Write = std::function<void(Database &)>;

    StoreWorker();

    /// An empty path keeps everything in memory.
    Result<StoreContents> open(const QString &path);
    /// Finishes all that is pending first.
    void close();

    void write(Write write);
    Result<> writeDurably(Write write);
    void append(ThreadKey thread, Entry entry);
    /// Frees what makes appending cheap.
    void release(ThreadKey thread);
    void saveRows(ThreadKey thread, RowTail tail);
    void removeThread(ThreadKey thread);

    void commit();
    /// Runs statements that see every write so far.
    Result<> read(const Write &statements);
    /// With the entries that could not be written yet.
    Result<QList<JournalChunk>> journalOf(ThreadKey thread);
    /// Tries once more to write, and lists the threads whose journals are then not whole on a disk.
    QList<ThreadKey> unsavedThreads();
    const QString &trouble() const { return m_trouble; }
    /// Calls `done` once nothing is left to do, or nothing more can be done.
    void whenIdle(std::function<void()> done);

signals:
    /// Why writes are failing; empty once they succeed again.
    void troubleChanged(const QString &reason);

private:
    void scheduleCommit();
    void doChore();
    void carryOn(const Result<> &lastAttempt);

    std::optional<Database> m_database;
    std::vector<Write> m_writes;
    std::map<ThreadKey, JournalWriter> m_journals;
    BackgroundIndexer m_indexer;
    std::vector<std::function<void()>> m_idleCallbacks;
    size_t m_batchBytes = 0; ///< Of responses, since the last commit.
    QString m_trouble;
    QTimer m_commitTimer{this};
    QTimer m_choreTimer{this};
    QTimer m_retryTimer{this};
};

} // namespace sightglass
