#pragma once

#include "core/store/row_cache.h"
#include "core/store/search_hit.h"
#include "core/store/stored_journal.h"
#include "core/store/thread_tables.h"

#include <QPointer>
#include <QThread>

#include <atomic>

namespace sightglass {

class StoreWorker;

struct UnsavedThreads {
    QList<ThreadKey> keys;
    QString cause;
};

/// Threads, their journals and connections, in SQLite. The work is done on a thread of its own, in the
/// order it was asked for. Answers arrive on the caller's thread, unless their `context` has died.
class Store : public QObject
{
    Q_OBJECT

public:
    static constexpr auto fileName = "sightglass.db";

    /// What a thread shows while its journal is replayed.
    struct Preview {
        std::vector<Row> rows;
        Notes notes;
    };

    /// With no directory, or one whose store cannot be opened, everything is kept in memory.
    explicit Store(const QString &directory = {});
    /// Waits for what is pending.
    ~Store() override;

    /// What it held when it was opened.
    StoreContents takeContents() { return std::move(m_contents); }
    /// Why nothing reaches the disk at present; empty if all is well.
    QString trouble() const { return m_openingFailure.isEmpty() ? m_writingFailure : m_openingFailure; }
    /// Whether what is written can be read back: not while writes are waiting for room on the disk.
    bool isKeepingUp() const { return m_writingFailure.isEmpty(); }
    /// Those that would lose turns if the program ended now. It waits for one more try at writing them.
    UnsavedThreads unsavedThreads();

    /// Adds statements to the next transaction. They run again if that fails.
    void write(std::function<void(Database &)> statements);
    /// As write(), but commits at once and syncs the disk, so that it and all before it outlast a power cut.
    void writeDurably(std::function<void(Database &)> statements, QObject *context,
                      std::function<void(Result<>)> done);
    void saveConnection(const QString &id, const Json &settings);
    void saveThread(const ThreadRecord &record);
    void saveNote(ThreadKey thread, const QString &name, const QByteArray &value);
    void saveRows(ThreadKey thread, RowTail tail);
    void append(ThreadKey thread, const Entry &entry);
    /// Says that nothing will be appended for a while.
    void release(ThreadKey thread);
    /// Leaves nothing of the thread on the disk. Nothing may be saved for it afterwards.
    void removeThread(ThreadKey thread);

    /// Ends the batch now. `done` is called whether or not it could be written.
    void commit(QObject *context, std::function<void()> done);
    /// As commit(), but also waits for indexing and erasing.
    void whenIdle(QObject *context, std::function<void()> done);

    /// The statements see every write so far.
    void read(std::function<void(Database &)> statements, QObject *context,
              std::function<void(Result<>)> done);
    void loadPreview(ThreadKey thread, QObject *context, std::function<void(Preview)> take);
    void loadJournal(ThreadKey thread, QObject *context,
                     std::function<void(Result<QList<JournalChunk>>)> take);
    /// It waits for the store's thread, so it is for workers. It may outlive the store, and then fails.
    JournalLoader journalLoader(ThreadKey thread) const;
    /// A search that a later one has overtaken is never answered.
    void search(const QString &query, QObject *context, std::function<void(Result<QList<SearchHit>>)> take);

signals:
    void troubleChanged();

private:
    struct Gate;

    void toWorker(std::function<void()> job);
    void reply(const QPointer<QObject> &context, std::function<void()> answer);

    QThread m_thread;
    std::unique_ptr<StoreWorker> m_worker;
    std::shared_ptr<Gate> m_gate;
    StoreContents m_contents;
    QString m_openingFailure;
    QString m_writingFailure;
    std::atomic<int> m_lastSearch = 0;
};

} // namespace sightglass
