#include "core/store/row_cache.h"

#include "core/store/database.h"
#include "core/store/row_codec.h"
#include "core/text/compression.h"

namespace sightglass {

PageWriter::PageWriter(ThreadKey thread, size_t page, std::vector<Row> rows)
    : m_thread(thread)
    , m_page(page)
    , m_rows(std::move(rows))
{
}

bool PageWriter::write(Database &database, const QDeadlineTimer &deadline)
{
    const QVariantList key{m_thread, qint64(m_page), rowFormat};
    if (m_bytes.isEmpty()) {
        const std::string encoded = encodeRows(m_rows);
        m_unpackedSize = encoded.size();
        m_bytes = QByteArray::fromStdString(compress(encoded));
        if (database.value("SELECT bytes FROM row_pages WHERE thread = ? AND number = ? AND format = ?", key)
            == m_bytes)
            return true;
    }
    for (; m_nextRow < m_rows.size(); ++m_nextRow) {
        if (!m_indexer)
            m_indexer.emplace(m_thread, m_page * rowsPerPage + m_nextRow, m_rows[m_nextRow]);
        while (m_indexer->step(database)) {
            if (deadline.hasExpired())
                return false;
        }
        m_indexer.reset();
    }
    // The page comes last, as the proof that its rows are indexed.
    database.run("REPLACE INTO row_pages (thread, number, format, size, bytes) VALUES (?, ?, ?, ?, ?)",
                 key + QVariantList{qint64(m_unpackedSize), m_bytes});
    return true;
}

void PageWriter::startOver()
{
    *this = PageWriter(m_thread, m_page, std::move(m_rows));
}

bool dropRowsAfter(Database &database, ThreadKey thread, size_t count, const QDeadlineTimer &deadline)
{
    database.run("DELETE FROM row_pages WHERE thread = ? AND number * ? >= ?",
                 {thread, qint64(rowsPerPage), qint64(count)});
    return unindexFrom(database, thread, count, deadline);
}

std::vector<Row> readRows(Database &database, ThreadKey thread)
{
    std::vector<Row> rows;
    std::unordered_set<RowId> ids;
    rows.reserve(rowsPerPage
                 * database.value("SELECT count(*) FROM row_pages WHERE thread = ?", {thread}).toUInt());
    const auto takePage = [&](const QSqlQuery &page) {
        const auto bytes = decompress(page.value(2).toByteArray().toStdString(), page.value(1).toULongLong());
        std::optional<std::vector<Row>> more = bytes ? decodeRows(*bytes) : std::nullopt;
        // A crash between two pages of one update can leave a gap, or a row on both.
        if (!more || page.value(0).toULongLong() * rowsPerPage != rows.size())
            return false;
        for (Row &row : *more) {
            if (!ids.insert(row.id).second)
                return false;
            rows.push_back(std::move(row));
        }
        return true;
    };
    database.each("SELECT number, size, bytes FROM row_pages WHERE thread = ? AND format = ? ORDER BY number",
                  {thread, rowFormat}, takePage);
    return rows;
}

} // namespace sightglass
