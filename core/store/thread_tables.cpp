#include "core/store/thread_tables.h"

#include "core/store/database.h"

namespace sightglass {
namespace {

constexpr auto statusNames = std::to_array<std::pair<ThreadStatus, QStringView>>({
    {ThreadStatus::Running, u"running"},
    {ThreadStatus::NeedsApproval, u"waiting"},
    {ThreadStatus::Paused, u"paused"},
    {ThreadStatus::Failed, u"failed"},
    {ThreadStatus::CutShort, u"cut-short"},
    {ThreadStatus::Stopped, u"stopped"},
});

QString nameOf(ThreadStatus status)
{
    for (const auto &[each, name] : statusNames) {
        if (each == status)
            return name.toString();
    }
    return "idle";
}

ThreadStatus statusAfterRestart(const QString &stored)
{
    for (const auto &[status, name] : statusNames) {
        if (name == stored)
            return status == ThreadStatus::Running ? ThreadStatus::CutShort : status;
    }
    return ThreadStatus::Idle;
}

ThreadRecord recordOf(const QSqlQuery &row)
{
    return {.key = row.value(0).toLongLong(),
            .connectionId = row.value(1).toString(),
            .agent = row.value(11).toString(),
            .protocol = row.value(2).toString(),
            .remoteId = row.value(3).toString(),
            .title = row.value(4).toString(),
            .status = statusAfterRestart(row.value(5).toString()),
            .createdAt = row.value(6).toLongLong(),
            .updatedAt = row.value(7).toLongLong(),
            .pin = row.value(8).toInt(),
            .isArchived = row.value(9).toBool(),
            .isUnread = row.value(10).toBool()};
}

} // namespace

StoreContents readContents(Database &database, QList<ThreadKey> &blank)
{
    StoreContents contents;
    database.each("SELECT settings FROM connections ORDER BY rowid", {}, [&](const QSqlQuery &row) {
        contents.connections.append(Json::parseOrAbsent(row.value(0).toString().toStdString()));
        return true;
    });
    database.each("SELECT id, connection, protocol, remote_id, title, status, created_at, updated_at, pin, "
                  "archived, unread, agent FROM threads WHERE status != 'deleted' ORDER BY id",
                  {}, [&](const QSqlQuery &row) {
                      const ThreadRecord record = recordOf(row);
                      if (record.protocol.isEmpty() && record.title.isEmpty() && record.pin == 0
                          && readNotes(database, record.key).isEmpty())
                          blank.append(record.key);
                      else
                          contents.threads.append(record);
                      return true;
                  });
    contents.lastKey = database.value("SELECT seq FROM sqlite_sequence WHERE name = 'threads'").toLongLong();
    return contents;
}

void writeConnection(Database &database, const QString &id, const Json &settings)
{
    database.run("INSERT INTO connections (id, settings) VALUES (?, ?) "
                 "ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
                 {id, QString::fromStdString(settings.serialize())});
}

void writeThread(Database &database, const ThreadRecord &record)
{
    database.run("INSERT INTO threads (id, connection, protocol, remote_id, title, status, created_at, "
                 "updated_at, pin, archived, unread, agent) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
                 "ON CONFLICT (id) DO UPDATE SET connection = excluded.connection, "
                 "protocol = excluded.protocol, remote_id = excluded.remote_id, title = excluded.title, "
                 "status = excluded.status, updated_at = excluded.updated_at, pin = excluded.pin, "
                 "archived = excluded.archived, unread = excluded.unread, agent = excluded.agent",
                 {record.key, record.connectionId, record.protocol, record.remoteId, record.title,
                  nameOf(record.status), record.createdAt, record.updatedAt, record.pin, record.isArchived,
                  record.isUnread, record.agent});
}

void markThreadDeleted(Database &database, ThreadKey thread)
{
    database.run("UPDATE threads SET status = 'deleted', title = '' WHERE id = ?", {thread});
    database.run("DELETE FROM journal WHERE thread = ?", {thread});
    database.run("DELETE FROM notes WHERE thread = ?", {thread});
}

QList<ThreadKey> threadsMarkedDeleted(Database &database)
{
    QList<ThreadKey> keys;
    database.each("SELECT id FROM threads WHERE status = 'deleted'", {}, [&](const QSqlQuery &row) {
        keys.append(row.value(0).toLongLong());
        return true;
    });
    return keys;
}

void writeNote(Database &database, ThreadKey thread, const QString &name, const QByteArray &value)
{
    if (value.isEmpty())
        database.run("DELETE FROM notes WHERE thread = ? AND name = ?", {thread, name});
    else
        database.run("REPLACE INTO notes (thread, name, value) VALUES (?, ?, ?)", {thread, name, value});
}

Notes readNotes(Database &database, ThreadKey thread)
{
    Notes notes;
    database.each("SELECT name, value FROM notes WHERE thread = ?", {thread}, [&](const QSqlQuery &row) {
        notes.insert(row.value(0).toString(), row.value(1).toByteArray());
        return true;
    });
    return notes;
}

} // namespace sightglass
