#include "core/store/stored_journal.h"

#include "core/format_message.h"
#include "core/journal/entry_json.h"
#include "core/store/database.h"
#include "core/text/compression.h"

#include <charconv>

namespace sightglass {
namespace {

constexpr size_t kibibyte = 1024;
constexpr size_t sealingSize = 2048 * kibibyte;
constexpr size_t shortestReach = 64 * kibibyte;
constexpr size_t longestReach = 64 * 1024 * kibibyte;

/// How far back to look for what `size` bytes repeat. Looking costs time, so it is kept in proportion.
size_t reachFor(size_t size)
{
    return std::clamp(4 * size, shortestReach, longestReach);
}

std::string_view endOf(std::string_view bytes, size_t size)
{
    return bytes.substr(bytes.size() - std::min(size, bytes.size()));
}

void keepEnd(std::string &bytes, size_t size)
{
    bytes.erase(0, bytes.size() - std::min(size, bytes.size()));
}

std::string *payloadOf(Entry &entry)
{
    if (auto *data = std::get_if<Entry::Data>(&entry.content))
        return &data->bytes;
    auto *request = std::get_if<Entry::Request>(&entry.content);
    return request && request->body ? &*request->body : nullptr;
}

std::optional<Entry> takeEntry(std::string_view &bytes)
{
    const size_t space = bytes.find(' ');
    const size_t lineEnd = bytes.find('\n', space);
    const std::string_view digits = bytes.substr(0, space);
    size_t size = 0;
    if (lineEnd == std::string_view::npos
        || std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc()
        || size > bytes.size() - lineEnd - 1)
        return std::nullopt;
    Result<Entry> entry = entryFromJson(Json::parseOrAbsent(bytes.substr(space + 1, lineEnd - space - 1)));
    if (!entry)
        return std::nullopt;
    if (std::string *payload = payloadOf(*entry))
        *payload = bytes.substr(lineEnd + 1, size);
    bytes.remove_prefix(lineEnd + 1 + size);
    return std::move(*entry);
}

} // namespace

JournalWriter::JournalWriter(ThreadKey thread)
    : m_thread(thread)
{
}

void JournalWriter::append(Entry entry)
{
    std::string *held = payloadOf(entry);
    const std::string payload = held ? std::exchange(*held, {}) : std::string();
    m_open.append(std::to_string(payload.size())).append(" ").append(toJson(entry).serialize());
    m_open.append("\n").append(payload);
    m_linkHasEnded = m_linkHasEnded || std::holds_alternative<Entry::End>(entry.content);
}

void JournalWriter::write(Database &database)
{
    qint64 number =
        database.value("SELECT max(number) FROM journal WHERE thread = ?", {m_thread}).toLongLong() + 1;
    std::string_view bytes = m_open;
    std::string_view prefix;
    if (isDueForSealing()) {
        number -= m_openChunks;
        database.run("DELETE FROM journal WHERE thread = ? AND number >= ?", {m_thread, number});
        prefix = endOf(m_sealed, reachFor(bytes.size()));
    } else {
        bytes.remove_prefix(m_written);
    }
    database.run("INSERT INTO journal (thread, number, size, prefix, bytes) VALUES (?, ?, ?, ?, ?)",
                 {m_thread, number, qint64(bytes.size()), qint64(prefix.size()),
                  QByteArray::fromStdString(compress(bytes, prefix))});
}

void JournalWriter::committed()
{
    m_written = m_open.size();
    ++m_openChunks;
    if (!isDueForSealing())
        return;
    m_largestChunk = std::max(m_largestChunk, m_open.size());
    // Enough to reach the start of the last such chunk, and in a string with no room to spare.
    const size_t kept = reachFor(m_largestChunk / 2);
    keepEnd(m_open, kept);
    const std::string_view older = endOf(m_sealed, kept - m_open.size());
    std::string sealed;
    sealed.reserve(older.size() + m_open.size());
    m_sealed = std::move(sealed.append(older).append(std::exchange(m_open, {})));
    m_written = 0;
    m_openChunks = 0;
    m_linkHasEnded = false;
}

JournalChunk JournalWriter::unwritten() const
{
    const std::string_view bytes = std::string_view(m_open).substr(m_written);
    return {bytes.size(), 0, QByteArray::fromStdString(compress(bytes))};
}

bool JournalWriter::isDueForSealing() const
{
    return m_linkHasEnded || m_open.size() >= sealingSize;
}

QList<JournalChunk> readJournal(Database &database, ThreadKey thread)
{
    QList<JournalChunk> chunks;
    database.each("SELECT size, prefix, bytes FROM journal WHERE thread = ? ORDER BY number", {thread},
                  [&](const QSqlQuery &row) {
                      chunks.append({size_t(row.value(0).toULongLong()), size_t(row.value(1).toULongLong()),
                                     row.value(2).toByteArray()});
                      return true;
                  });
    return chunks;
}

QList<ThreadKey> threadsWithJournals(Database &database)
{
    QList<ThreadKey> keys;
    database.each("SELECT DISTINCT thread FROM journal", {}, [&](const QSqlQuery &row) {
        keys.append(row.value(0).toLongLong());
        return true;
    });
    return keys;
}

JournalReader::JournalReader(QList<JournalChunk> chunks)
    : m_chunks(std::move(chunks))
{
    for (const JournalChunk &chunk : std::as_const(m_chunks))
        m_longestPrefix = std::max(m_longestPrefix, chunk.prefix);
}

Result<std::vector<Entry>> JournalReader::next()
{
    const auto giveUp = [this] {
        m_next = m_chunks.size();
        return Error{formatMessage(
            QObject::tr("The stored journal of this thread is damaged, so the thread cannot be continued."))};
    };
    const JournalChunk chunk = std::exchange(m_chunks[m_next++], {});
    const std::optional<std::string> bytes =
        decompress(chunk.bytes.toStdString(), chunk.size, endOf(m_before, chunk.prefix));
    if (!bytes)
        return giveUp();

    std::vector<Entry> entries;
    for (std::string_view rest = *bytes; !rest.empty();) {
        std::optional<Entry> entry = takeEntry(rest);
        if (!entry)
            return giveUp();
        entries.push_back(std::move(*entry));
    }
    m_before += *bytes;
    if (m_before.size() / 2 > m_longestPrefix)
        keepEnd(m_before, m_longestPrefix);
    return entries;
}

} // namespace sightglass
