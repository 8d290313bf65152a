#include "core/workspace/credential_upgrade.h"

#include "core/clients/secrets.h"
#include "core/journal/entry_json.h"
#include "core/links/journal_masker.h"
#include "core/replay/replay.h"
#include "core/store/database.h"
#include "core/store/row_cache.h"
#include "core/store/row_codec.h"
#include "core/store/stored_journal.h"
#include "core/store/thread_tables.h"
#include "core/workspace/thread_secrets.h"

namespace sightglass {
namespace {

/// A row of `pauses` or `decisions`. What is read of them here is the released format, and never changes.
struct LogRecord {
    qint64 id = 0;
    Json json;
};

struct OldThread {
    QString connectionId;
    std::string protocol;
    std::string title;
    std::vector<LogRecord> pauses;
    std::vector<LogRecord> decisions;
};

/// With those that are gone, and of which only decisions are left.
std::map<ThreadKey, OldThread> readOldThreads(Database &database)
{
    std::map<ThreadKey, OldThread> threads;
    database.each("SELECT id, connection, protocol, title FROM threads", {}, [&](const QSqlQuery &row) {
        threads[row.value(0).toLongLong()] = {row.value(1).toString(), row.value(2).toString().toStdString(),
                                              row.value(3).toString().toStdString()};
        return true;
    });
    const auto readLog = [&](const QString &table, std::string_view key,
                             std::vector<LogRecord> OldThread::*list) {
        database.each("SELECT id, record FROM " + table, {}, [&](const QSqlQuery &row) {
            const Json json = Json::parseOrAbsent(row.value(1).toString().toStdString());
            // Those of threads that only a server has go by a key that no thread has.
            const ThreadKey owner = json[key].toInteger().value_or(0);
            OldThread &thread = threads[owner > 0 ? owner : -ThreadKey(threads.size())];
            thread.connectionId = QString::fromStdString(json["connectionId"].string());
            (thread.*list).push_back({row.value(0).toLongLong(), json});
            return true;
        });
    };
    readLog("pauses", "thread", &OldThread::pauses);
    readLog("decisions", "threadKey", &OldThread::decisions);
    return threads;
}

class ThreadUpgrade
{
public:
    ThreadUpgrade(Database &database, ThreadKey key, const OldThread &thread, const Connection &connection)
        : m_database(database)
        , m_key(key)
        , m_thread(thread)
        , m_isTapped(connection.tapPort.has_value())
    {
        for (Secret &secret : secretsOf(connection))
            m_masker.secrets().add(std::move(secret));
    }

    /// Call within a transaction. Returns the secrets that the thread may have to send again.
    std::vector<Secret> run()
    {
        for (const LogRecord &decision : m_thread.decisions)
            learnFromDecision(decision.json);
        const bool hasChanged = maskJournal();
        if (hasChanged) {
            rewriteJournal();
            rewriteRows();
            m_database.run("UPDATE threads SET title = ? WHERE id = ?",
                           {QString::fromStdString(m_masker.secrets().masked(m_thread.title)), m_key});
        }
        maskLog();
        return hasChanged && !m_isTapped ? m_masker.learned() : std::vector<Secret>();
    }

private:
    void learnFromDecision(const Json &decision)
    {
        // In these stores, only the name of a tool in its prompt tells that a question asked for a
        // credential.
        const bool isCredential = decision["prompt"].string().find("request_credential") != std::string::npos;
        const Json &value = decision["value"];
        // The result of a tool is text, which may be JSON.
        const Json parsed = Json::parseOrAbsent(value.string());
        m_masker.learn(parsed.isObject() ? parsed : value, isCredential ? Secrecy::Whole : Secrecy::ByName,
                       decision["argumentsAsked"].toText());
    }

    /// Returns whether that changed anything.
    bool maskJournal()
    {
        bool hasChanged = false;
        for (JournalReader reader(readJournal(m_database, m_key)); !reader.atEnd();) {
            const Result<std::vector<Entry>> entries = reader.next();
            m_isDamaged = !entries;
            if (m_isDamaged)
                break;
            std::vector<Entry> &chunk = m_chunks.emplace_back();
            for (const Entry &entry : *entries) {
                std::vector<Entry> masked = m_masker.take(entry);
                hasChanged = hasChanged || masked.size() != 1 || toJson(masked.front()) != toJson(entry);
                std::ranges::move(masked, std::back_inserter(chunk));
            }
        }
        m_chunks.push_back(m_masker.finish());
        return hasChanged;
    }

    void rewriteJournal()
    {
        m_database.run("DELETE FROM journal WHERE thread = ?", {m_key});
        JournalWriter writer(m_key);
        for (const std::vector<Entry> &chunk : m_chunks) {
            for (const Entry &entry : chunk)
                writer.append(entry);
            if (writer.hasUnwritten()) {
                writer.write(m_database);
                writer.committed();
            }
        }
        // What cannot be read cannot be masked. An empty chunk in its place keeps the thread from going on.
        if (m_isDamaged)
            m_database.run(
                "INSERT INTO journal SELECT thread, max(number) + 1, 1, 0, x'' FROM journal WHERE thread = ?",
                {m_key});
    }

    std::vector<Row> maskedRows()
    {
        // Of a damaged journal, the cache may hold more than is left.
        if (m_isDamaged || !isKnownProtocol(m_thread.protocol)) {
            const std::string bytes = encodeRows(readRows(m_database, m_key));
            return decodeRows(m_masker.secrets().masked(bytes, KnownSecrets::Context::Counted))
                .value_or(std::vector<Row>());
        }
        Replay replay(m_thread.protocol);
        for (std::vector<Entry> &chunk : m_chunks) {
            for (Entry &entry : chunk)
                replay.push(entry);
        }
        std::vector<Row> rows;
        replay.takeChanges().applyTo(rows);
        std::erase_if(rows, [](const Row &row) { return row.as<PreviewRow>(); });
        return rows;
    }

    void rewriteRows()
    {
        const std::vector<Row> rows = maskedRows();
        dropRowsAfter(m_database, m_key, 0, QDeadlineTimer::Forever);
        for (size_t first = 0; first < rows.size(); first += rowsPerPage) {
            const auto page = std::span(rows).subspan(first, std::min(rowsPerPage, rows.size() - first));
            PageWriter(m_key, first / rowsPerPage, {page.begin(), page.end()})
                .write(m_database, QDeadlineTimer::Forever);
        }
    }

    void maskLog()
    {
        const auto asText = [](const Json &json) { return QString::fromStdString(json.toText()); };
        for (const auto &[id, pause] : m_thread.pauses) {
            Json masked = m_masker.secrets().masked(pause);
            if (masked["answers"] != pause["answers"])
                masked.set("answers", Json::array());
            if (masked != pause)
                m_database.run("UPDATE pauses SET record = ? WHERE id = ?", {asText(masked), id});
        }
        for (const auto &[id, decision] : m_thread.decisions) {
            const Json masked = m_masker.secrets().masked(decision);
            if (masked == decision)
                continue;
            m_database.run("UPDATE decisions SET record = ? WHERE id = ?", {asText(masked), id});
            for (const Secret &secret : m_masker.secrets().all()) {
                const QString plain = asText(secret.value);
                const QString escaped = asText(Json(secret.value.toText()).serialize()).sliced(1).chopped(1);
                m_database.run(
                    "UPDATE decision_words SET words = replace(replace(words, ?, ''), ?, '') WHERE id = ?",
                    {escaped.toCaseFolded(), plain.toCaseFolded(), id});
            }
        }
    }

    Database &m_database;
    ThreadKey m_key;
    const OldThread &m_thread;
    bool m_isTapped;
    bool m_isDamaged = false;
    JournalMasker m_masker;
    std::vector<std::vector<Entry>> m_chunks;
};

} // namespace

CredentialUpgrade maskStoredCredentials(Database &database, const QList<Connection> &connections)
{
    CredentialUpgrade upgrade;
    if (!database.value("SELECT 1 FROM pending_upgrades WHERE name = 'credentials'").isValid())
        return upgrade;
    for (const auto &each : readOldThreads(database)) {
        const ThreadKey key = each.first;
        const auto connection = std::ranges::find(connections, each.second.connectionId, &Connection::id);
        upgrade.outcome = database.transaction([&] {
            const std::vector<Secret> secrets =
                ThreadUpgrade(database, key, each.second,
                              connection == connections.end() ? Connection() : *connection)
                    .run();
            if (secrets.empty())
                return;
            QByteArray note = readNotes(database, key).value(ThreadSecrets::noteName);
            upgrade.entries.insert(ThreadSecrets::addEntryTo(note), secrets);
            writeNote(database, key, ThreadSecrets::noteName, note);
        });
        if (!upgrade.outcome)
            return upgrade;
    }
    database.run("INSERT INTO passage_index (passage_index) VALUES ('optimize')");
    database.dropTraces();
    database.run("DELETE FROM pending_upgrades WHERE name = 'credentials'");
    upgrade.outcome = database.takeFailure();
    return upgrade;
}

} // namespace sightglass
