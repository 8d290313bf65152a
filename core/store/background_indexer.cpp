#include "core/store/background_indexer.h"

#include "core/store/database.h"
#include "core/store/search_index.h"

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds stepTime{15};

} // namespace

void BackgroundIndexer::saveRows(ThreadKey thread, RowTail tail)
{
    m_pages.erase(m_pages.lower_bound({thread, tail.firstPage}), m_pages.lower_bound({thread + 1, 0}));
    const auto rowAt = [&tail](size_t index) {
        return std::move_iterator(tail.rows.begin() + std::ptrdiff_t(std::min(index, tail.rows.size())));
    };
    for (size_t start = 0, page = tail.firstPage; start < tail.rows.size(); start += rowsPerPage, ++page)
        m_pages.try_emplace({thread, page}, thread, page,
                            std::vector(rowAt(start), rowAt(start + rowsPerPage)));
    m_rowCounts[thread] = tail.firstPage * rowsPerPage + tail.rows.size();
}

void BackgroundIndexer::erase(ThreadKey thread)
{
    saveRows(thread, {});
    m_erased.push_back(thread);
    m_isMerging = false;
}

Result<> BackgroundIndexer::step(Database &database)
{
    const QDeadlineTimer deadline(stepTime);
    if (!m_rowCounts.empty())
        return dropRows(database, deadline);
    return m_pages.empty() ? scrub(database, deadline) : writePage(database, deadline);
}

Result<> BackgroundIndexer::writePage(Database &database, const QDeadlineTimer &deadline)
{
    const auto page = m_pages.begin();
    bool isDone = false;
    const Result<> result = database.transaction([&] { isDone = page->second.write(database, deadline); });
    if (!result)
        page->second.startOver();
    else if (isDone)
        m_pages.erase(page);
    return result;
}

Result<> BackgroundIndexer::dropRows(Database &database, const QDeadlineTimer &deadline)
{
    const auto count = m_rowCounts.begin();
    bool isDone = false;
    const Result<> result = database.transaction(
        [&] { isDone = dropRowsAfter(database, count->first, count->second, deadline); });
    if (result && isDone)
        m_rowCounts.erase(count);
    return result;
}

// A thread keeps its mark until nothing of it is left, so the next start finishes what a crash interrupts.
Result<> BackgroundIndexer::scrub(Database &database, const QDeadlineTimer &deadline)
{
    bool isDone = false;
    Result<> result = database.transaction([&] {
        if (!m_isMerging)
            beginIndexMerge(database);
        isDone = continueIndexMerge(database, deadline);
        if (!isDone)
            return;
        for (const ThreadKey thread : m_erased)
            database.run("DELETE FROM threads WHERE id = ?", {thread});
    });
    m_isMerging = result && !isDone;
    if (!result || !isDone)
        return result;
    m_erased.clear();
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
    return database.takeFailure();
}

} // namespace sightglass
