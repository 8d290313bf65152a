#pragma once

#include "core/store/row_cache.h"

#include <map>

namespace sightglass {

/// The store's slow work: caching and indexing rows, and erasing deleted threads. It is done in short
/// steps, so that a journal never waits long for its turn. A step that fails can be taken again.
class BackgroundIndexer
{
public:
    void saveRows(ThreadKey thread, RowTail tail);
    /// Of a thread that is marked as deleted.
    void erase(ThreadKey thread);

    bool isEmpty() const { return m_pages.empty() && m_rowCounts.empty() && m_erased.empty(); }
    Result<> step(Database &database);

private:
    Result<> writePage(Database &database, const QDeadlineTimer &deadline);
    Result<> dropRows(Database &database, const QDeadlineTimer &deadline);
    Result<> scrub(Database &database, const QDeadlineTimer &deadline);

    std::map<std::pair<ThreadKey, size_t>, PageWriter> m_pages;
    std::map<ThreadKey, size_t> m_rowCounts;
    std::vector<ThreadKey> m_erased;
    bool m_isMerging = false;
};

} // namespace sightglass
