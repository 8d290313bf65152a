#pragma once

#include "core/store/search_hit.h"

#include <QDeadlineTimer>
#include <QList>

// Rows are cut into passages, whose trigrams FTS5 indexes, so any part of a word can be found.
// A function with a deadline returns false if that passed first, and always gets a step further.
namespace sightglass {

class Database;

/// Brings the index up to date with one row, leaving the passages alone that have not changed.
class RowIndexer
{
public:
    RowIndexer(ThreadKey thread, size_t position, const Row &row);

    /// Does one passage. Returns false once none is left.
    bool step(Database &database);

private:
    ThreadKey m_thread;
    qint64 m_position;
    RowId m_row;
    SearchHit::Source m_source;
    QString m_text;
    qint64 m_part = 0;
};

/// Keeps the passages from `position` on that belong to none of these runs, so that an attempt can be found
/// once another has taken its place. They go when all of the thread's do.
void keepOtherAttempts(Database &database, ThreadKey thread, size_t position, const QList<size_t> &shownRuns);

bool unindexFrom(Database &database, ThreadKey thread, size_t position, const QDeadlineTimer &deadline);

/// FTS5 only marks text as deleted. It leaves the disk when the whole index is merged, which these do.
void beginIndexMerge(Database &database);
bool continueIndexMerge(Database &database, const QDeadlineTimer &deadline);

/// Rows that hold `query` as it was typed, then those that hold all of its words; the newest first,
/// and only a few of each thread. No character has a special meaning.
QList<SearchHit> searchIndex(Database &database, const QString &query);

} // namespace sightglass
