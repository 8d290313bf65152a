#include "core/store/search_index.h"

#include "core/json/text.h"
#include "core/store/database.h"
#include "core/transcript/searchable_text.h"

#include <QRegularExpression>
#include <QSet>

#include <limits>

namespace sightglass {
namespace {

constexpr qsizetype passageLength = 8192;
constexpr qsizetype longestQuery = 256; ///< Passages overlap by as much, so no match falls between two.
constexpr size_t mostBytesOfRow = 4 * 1024 * 1024;
constexpr qsizetype mostHits = 50;
constexpr int mostHitsInThread = 5;
constexpr int mostCandidates = 10'000;
constexpr int mergePages = 64;

/// A trigram cannot find fewer than three characters, but words of Chinese, Japanese and Korean are often
/// one or two. So each such character, and each emoji, stands between separators.
/// Deleting from the index needs the text that was inserted: changing this takes a migration.
QString indexedForm(const QString &text)
{
    constexpr QChar separator(0x1f);
    QString form;
    form.reserve(text.size());
    for (const QChar unit : text) {
        const bool standsAlone = unit.unicode() >= 0x2190;
        if (standsAlone && !unit.isLowSurrogate() && !form.endsWith(separator))
            form += separator;
        form += unit;
        if (standsAlone && !unit.isHighSurrogate())
            form += separator;
    }
    return form;
}

/// As mid(), with no half of a surrogate pair at either end.
QString wholeCharacters(const QString &text, qsizetype from, qsizetype length)
{
    QString part = text.mid(from, length);
    if (!part.isEmpty() && part.front().isLowSurrogate())
        part.remove(0, 1);
    if (!part.isEmpty() && part.back().isHighSurrogate())
        part.chop(1);
    return part;
}

/// One line, without what SQLite would take for the end of the text or drop as a byte order mark.
QString flattened(QString text)
{
    for (QChar &unit : text) {
        if (unit.unicode() < ' ' || unit == QChar::ByteOrderMark || unit.unicode() >= 0xfffe)
            unit = ' ';
    }
    // The round trip replaces half a surrogate pair, which SQLite would join to the next character.
    return text.isValidUtf16() ? text.simplified() : QString::fromUtf8(text.toUtf8()).simplified();
}

SearchHit::Source sourceOf(const Row &row)
{
    using Source = SearchHit::Source;
    if (row.as<TextRow>())
        return row.speaker == Speaker::User ? Source::User : Source::Agent;
    if (row.as<ReasoningRow>())
        return Source::Reasoning;
    return row.as<ToolRow>() ? Source::Tool : Source::Other;
}

struct Passage {
    qint64 id = 0;
    QString text;
    RowId row = 0;
    SearchHit::Source source = SearchHit::Source::Other;
};

QList<Passage> passagesWhere(Database &database, const QString &condition, const QVariantList &values)
{
    QList<Passage> passages;
    database.each("SELECT id, text, row_id, source FROM passages WHERE " + condition, values,
                  [&](const QSqlQuery &row) {
                      passages.append({row.value(0).toLongLong(), row.value(1).toString(),
                                       row.value(2).toULongLong(), SearchHit::Source(row.value(3).toInt())});
                      return true;
                  });
    return passages;
}

void remove(Database &database, const Passage &passage)
{
    database.run("INSERT INTO passage_index (passage_index, rowid, text) VALUES ('delete', ?, ?)",
                 {passage.id, indexedForm(passage.text)});
    database.run("DELETE FROM passages WHERE id = ?", {passage.id});
}

/// Collects hits over several queries.
class Search
{
public:
    explicit Search(Database &database)
        : m_database(database)
    {
    }

    void findAll(const QStringList &terms)
    {
        QStringList phrases;
        for (const QString &term : terms) {
            if (QString form = indexedForm(term); form.size() >= 3)
                phrases << '"' + form.replace('"', "\"\"") + '"';
        }
        const auto take = [&](const QSqlQuery &row) { return consider(row, terms); };
        const QString select = "SELECT thread, row_id, source, passages.text FROM ";
        if (m_hits.size() == mostHits)
            return;
        if (phrases.isEmpty()) {
            // LIKE knows the case of ASCII alone. What it lets through is looked at again.
            static const QRegularExpression other("[^ -~]|%");
            m_database.each(select
                                + "passages WHERE id IN (SELECT id FROM passages ORDER BY id DESC LIMIT ?) "
                                  "AND text LIKE ? ORDER BY id DESC",
                            {mostCandidates, '%' + QString(terms.first()).replace(other, "_") + '%'}, take);
            return;
        }
        m_database.each(select
                            + "passage_index JOIN passages ON id = passage_index.rowid WHERE passage_index "
                              "MATCH ? ORDER BY passage_index.rowid DESC LIMIT ?",
                        {phrases.join(' '), mostCandidates}, take);
    }

    const QList<SearchHit> &hits() const { return m_hits; }

private:
    bool consider(const QSqlQuery &candidate, const QStringList &terms)
    {
        constexpr qsizetype contextBefore = 32;
        constexpr qsizetype contextAfter = 120;
        const ThreadKey thread = candidate.value(0).toLongLong();
        const RowId row = candidate.value(1).toULongLong();
        QSet<RowId> &found = m_rowsFound[thread];
        const QString text = candidate.value(3).toString();
        const auto occurs = [&](const QString &term) { return text.contains(term, Qt::CaseInsensitive); };
        if (found.size() == mostHitsInThread || found.contains(row) || !std::ranges::all_of(terms, occurs))
            return true;

        const QString &longest = *std::ranges::max_element(terms, {}, &QString::size);
        const qsizetype start = text.indexOf(longest, 0, Qt::CaseInsensitive);
        const qsizetype from = std::max<qsizetype>(0, start - contextBefore);
        found.insert(row);
        m_hits.append({thread, row, SearchHit::Source(candidate.value(2).toInt()),
                       (from > 0 ? "…" : "") + wholeCharacters(text, from, start - from),
                       text.mid(start, longest.size()),
                       wholeCharacters(text, start + longest.size(), contextAfter)});
        return m_hits.size() < mostHits;
    }

    Database &m_database;
    QList<SearchHit> m_hits;
    QHash<ThreadKey, QSet<RowId>> m_rowsFound;
};

} // namespace

RowIndexer::RowIndexer(ThreadKey thread, size_t position, const Row &row)
    : m_thread(thread)
    , m_position(qint64(position))
    , m_row(row.id)
    , m_source(sourceOf(row))
    , m_text(
          flattened(QString::fromStdString(abbreviated(searchableText(row, mostBytesOfRow), mostBytesOfRow))))
{
}

bool RowIndexer::step(Database &database)
{
    const QVariantList place{m_thread, m_position, m_part};
    const QString piece = wholeCharacters(m_text, m_part++ * passageLength, passageLength + longestQuery);
    if (piece.isEmpty()) {
        for (const Passage &surplus :
             passagesWhere(database, "thread = ? AND position = ? AND part >= ?", place))
            remove(database, surplus);
        return false;
    }
    for (const Passage &old : passagesWhere(database, "thread = ? AND position = ? AND part = ?", place)) {
        if (old.text == piece && old.row == m_row && old.source == m_source)
            return true;
        remove(database, old);
    }
    database.run(
        "INSERT INTO passages (thread, position, part, row_id, source, text) VALUES (?, ?, ?, ?, ?, ?)",
        place + QVariantList{qint64(m_row), int(m_source), piece});
    database.run("INSERT INTO passage_index (rowid, text) VALUES (last_insert_rowid(), ?)",
                 {indexedForm(piece)});
    return true;
}

// No row that is shown has a negative position. A passage that was kept before stays as it is.
void keepOtherAttempts(Database &database, ThreadKey thread, size_t position, const QList<size_t> &shownRuns)
{
    QString runs = " ";
    for (const size_t run : shownRuns)
        runs += QString::number(run) + ' ';
    database.run("UPDATE OR IGNORE passages SET position = -row_id WHERE thread = ? AND position >= ? "
                 "AND instr(?, ' ' || (row_id >> ?) || ' ') = 0",
                 {thread, qint64(position), runs, rowCountBits});
}

bool unindexFrom(Database &database, ThreadKey thread, size_t position, const QDeadlineTimer &deadline)
{
    const qint64 first = position == 0 ? std::numeric_limits<qint64>::min() : qint64(position);
    do {
        const QList<Passage> some =
            passagesWhere(database, "thread = ? AND position >= ? LIMIT 16", {thread, first});
        if (some.isEmpty())
            return true;
        for (const Passage &passage : some)
            remove(database, passage);
    } while (!deadline.hasExpired());
    return false;
}

void beginIndexMerge(Database &database)
{
    database.run("INSERT INTO passage_index (passage_index, rank) VALUES ('merge', ?)", {-mergePages});
}

bool continueIndexMerge(Database &database, const QDeadlineTimer &deadline)
{
    do {
        // A merge that found nothing to do counts as a single change.
        const qint64 before = database.value("SELECT total_changes()").toLongLong();
        database.run("INSERT INTO passage_index (passage_index, rank) VALUES ('merge', ?)", {mergePages});
        if (database.value("SELECT total_changes()").toLongLong() - before < 2)
            return true;
    } while (!deadline.hasExpired());
    return false;
}

QList<SearchHit> searchIndex(Database &database, const QString &query)
{
    const QString phrase = wholeCharacters(flattened(query), 0, longestQuery);
    if (phrase.isEmpty())
        return {};
    Search search(database);
    search.findAll({phrase});
    if (const QStringList words = phrase.split(' ', Qt::SkipEmptyParts); words.size() > 1)
        search.findAll(words);
    return search.hits();
}

} // namespace sightglass
