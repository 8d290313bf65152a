#pragma once

#include "core/store/search_index.h"

// The rows of each thread as they were last shown, so that it opens before its journal is replayed.
namespace sightglass {

inline constexpr size_t rowsPerPage = 64;

/// A thread's rows from the start of one page to their end.
struct RowTail {
    size_t firstPage = 0;
    std::vector<Row> rows;
};

/// Stores a page and indexes it for search, over as many transactions as that takes.
class PageWriter
{
public:
    PageWriter(ThreadKey thread, size_t page, std::vector<Row> rows);

    /// Returns false if `deadline` passed first; the next call goes on from there.
    bool write(Database &database, const QDeadlineTimer &deadline);
    /// For when a transaction has failed.
    void startOver();

private:
    ThreadKey m_thread;
    size_t m_page;
    std::vector<Row> m_rows;
    QByteArray m_bytes; ///< Empty until it has begun.
    size_t m_unpackedSize = 0;
    size_t m_nextRow = 0;
    std::optional<RowIndexer> m_indexer;
};

/// Forgets all but the first `count` rows, likewise.
bool dropRowsAfter(Database &database, ThreadKey thread, size_t count, const QDeadlineTimer &deadline);

/// As many as can be trusted.
std::vector<Row> readRows(Database &database, ThreadKey thread);

} // namespace sightglass
