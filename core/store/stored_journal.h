#pragma once

#include "core/journal/entry.h"
#include "core/store/thread_record.h"

#include <QList>

#include <functional>

// A journal is stored as numbered chunks of whole entries. Unpacked, an entry is the size of its payload,
// a space, its line of a recording with the payload left empty, a line feed, and the payload: the body of
// a request or the bytes of a response, unescaped so that zstd sees the history that both repeat.
namespace sightglass {

class Database;

struct JournalChunk {
    size_t size = 0;
    size_t prefix = 0;
    QByteArray bytes;
};

/// Gives all that a store has been handed of one journal, on any thread but the store's own.
using JournalLoader = std::function<Result<QList<JournalChunk>>()>;

/// Appends to one thread's journal. While a response streams, each batch is a chunk of its own. When it
/// ends, those give way to a single chunk that is compressed against what went before.
class JournalWriter
{
public:
    explicit JournalWriter(ThreadKey thread);

    void append(Entry entry);
    bool hasUnwritten() const { return m_written < m_open.size(); }
    /// Call within a transaction, and then committed() if that succeeded.
    void write(Database &database);
    void committed();
    /// What has yet to be written, as a chunk that follows those that have been.
    JournalChunk unwritten() const;

private:
    bool isDueForSealing() const;

    ThreadKey m_thread;
    std::string m_sealed; ///< The end of what is sealed, unpacked.
    std::string m_open; ///< All that follows it.
    size_t m_written = 0; ///< Of `m_open`.
    qint64 m_openChunks = 0;
    size_t m_largestChunk = 0;
    bool m_linkHasEnded = false;
};

QList<JournalChunk> readJournal(Database &database, ThreadKey thread);
QList<ThreadKey> threadsWithJournals(Database &database);

/// Unpacks a journal one chunk at a time, on any thread.
class JournalReader
{
public:
    explicit JournalReader(QList<JournalChunk> chunks);

    bool atEnd() const { return m_next == m_chunks.size(); }
    /// Nothing can be read after a damaged chunk.
    Result<std::vector<Entry>> next();

private:
    QList<JournalChunk> m_chunks;
    qsizetype m_next = 0;
    size_t m_longestPrefix = 0;
    std::string m_before;
};

} // namespace sightglass
