#include "core/store/schema.h"

#include "core/platform/private_files.h"
#include "core/store/database.h"

#include <QDir>

namespace sightglass {
namespace {

constexpr int applicationId = 0x53474C53; // "SGLS"

const Migration version1 = {
    R"(CREATE TABLE connections (
        id TEXT PRIMARY KEY,
        settings TEXT NOT NULL -- JSON, with every secret masked
    ))",
    R"(CREATE TABLE threads (
        id INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice, so it can be cited after the thread is gone
        connection TEXT NOT NULL REFERENCES connections,
        agent TEXT NOT NULL,
        protocol TEXT NOT NULL,
        remote_id TEXT NOT NULL,
        title TEXT NOT NULL,
        status TEXT NOT NULL,
        created_at INTEGER NOT NULL,
        updated_at INTEGER NOT NULL,
        pin INTEGER NOT NULL,
        archived INTEGER NOT NULL,
        unread INTEGER NOT NULL
    ))",
    R"(CREATE TABLE notes (
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
        name TEXT NOT NULL,
        value BLOB NOT NULL,
        PRIMARY KEY (thread, name)
    ))",
    R"(CREATE TABLE journal (
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
        number INTEGER NOT NULL,
        size INTEGER NOT NULL, -- unpacked
        prefix INTEGER NOT NULL, -- how many of the unpacked bytes before it zstd was given as a prefix
        bytes BLOB NOT NULL,
        PRIMARY KEY (thread, number)
    ))",
    // What follows is derived from the journal, and is brought up to date whenever a thread is opened.
    R"(CREATE TABLE row_pages (
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
        number INTEGER NOT NULL,
        format INTEGER NOT NULL,
        size INTEGER NOT NULL,
        bytes BLOB NOT NULL,
        PRIMARY KEY (thread, number)
    ))",
    R"(CREATE TABLE passages (
        id INTEGER PRIMARY KEY,
        thread INTEGER NOT NULL REFERENCES threads,
        position INTEGER NOT NULL,
        part INTEGER NOT NULL,
        row_id INTEGER NOT NULL,
        source INTEGER NOT NULL,
        text TEXT NOT NULL,
        UNIQUE (thread, position, part)
    ))",
    "CREATE VIRTUAL TABLE passage_index USING fts5(text, content='', columnsize=0, tokenize='trigram')",
};

// Approvals. None of these refers to a thread, since the log outlives them.
const Migration version2 = {
    "CREATE TABLE pauses (id INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    "CREATE TABLE rules (position INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    "CREATE TABLE decisions (id INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    // Apart from the records, so that a filter reads as few pages as it can.
    "CREATE TABLE decision_words (id INTEGER PRIMARY KEY, connection TEXT NOT NULL, words TEXT NOT NULL)",
};

// Work that takes more than SQL, and is done after the store has been opened.
const Migration version3 = {
    "CREATE TABLE pending_upgrades (name TEXT PRIMARY KEY)",
    "INSERT INTO pending_upgrades SELECT 'credentials' WHERE EXISTS (SELECT 1 FROM connections)",
};

Error refusal(const char *sentence, const Database &database)
{
    return {QString(sentence).arg(QDir::toNativeSeparators(database.path())).toStdString()};
}

Result<> backUp(Database &database, int version)
{
    // An earlier backup stays until this one is whole.
    const QString path = backupPath(database.path(), version);
    const QString unfinished = path + ".part";
    QFile::remove(unfinished);
    if (const Result<> made = makePrivateFile(unfinished); !made)
        return made;
    database.run("VACUUM INTO ?", {unfinished});
    if (const Result<> copied = database.takeFailure(); !copied) {
        QFile::remove(unfinished);
        return copied;
    }
    QFile::remove(path);
    if (!QFile::rename(unfinished, path))
        return refusal("%1 could not be backed up, so it has not been upgraded.", database);
    return {};
}

/// A backup would keep what is later deleted or masked, so it stays only while the store is in doubt.
Result<> removeBackupsIfSound(Database &database)
{
    const QFileInfo store(database.path());
    QFileInfoList backups = store.dir().entryInfoList({"*.v*.backup", "*.v*.backup.part"}, QDir::Files);
    backups.removeIf(
        [&](const QFileInfo &file) { return !file.fileName().startsWith(store.fileName() + ".v"); });
    if (backups.isEmpty())
        return {};
    const bool isSound = database.value("PRAGMA quick_check") == "ok";
    // The upgrade must be on the disk before its way back is gone.
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
    if (const Result<> checked = database.takeFailure(); !checked)
        return checked;
    if (!isSound)
        return refusal("%1 is damaged. Its backup from before the upgrade is beside it.", database);
    for (const QFileInfo &backup : std::as_const(backups))
        QFile::remove(backup.filePath());
    return {};
}

} // namespace

const QList<Migration> &migrations()
{
    static const QList<Migration> all = {version1, version2, version3};
    return all;
}

Result<> migrate(Database &database, const QList<Migration> &steps)
{
    const int version = database.value("PRAGMA user_version").toInt();
    const bool isOurs = database.value("PRAGMA application_id") == applicationId && version > 0;
    const bool isBlank = database.value("SELECT count(*) FROM sqlite_schema") == 0 && version == 0;
    if (const Result<> read = database.takeFailure(); !read)
        return read;
    if (!isOurs && !isBlank)
        return refusal("%1 is not a Sightglass store, and has been left as it is.", database);
    if (version > steps.size()) {
        return refusal("%1 is from a newer version of Sightglass, and has been left as it is. Update "
                       "Sightglass to open it.",
                       database);
    }

    for (const char *setting : {"journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON",
                                "secure_delete = ON", "journal_size_limit = 8388608"})
        database.run(QString("PRAGMA ") + setting);
    if (const Result<> set = database.takeFailure(); !set)
        return set;
    if (version == steps.size())
        return removeBackupsIfSound(database);

    if (const Result<> kept = isBlank ? Result<>() : backUp(database, version); !kept)
        return kept;
    const Result<> upgraded = database.transaction([&] {
        for (const Migration &step : steps.sliced(version)) {
            for (const QString &statement : step)
                database.run(statement);
        }
        database.run(QString("PRAGMA application_id = %1").arg(applicationId));
        database.run(QString("PRAGMA user_version = %1").arg(steps.size()));
    });
    return upgraded ? removeBackupsIfSound(database) : upgraded;
}

QString backupPath(const QString &storePath, int version)
{
    return QString("%1.v%2.backup").arg(storePath, QString::number(version));
}

} // namespace sightglass
