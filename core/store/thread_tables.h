#pragma once

#include "core/json/json.h"
#include "core/store/thread_record.h"

#include <QHash>
#include <QList>

// The small tables: connections, threads, and what the user has left in each thread.
namespace sightglass {

class Database;

/// A thread's draft, scroll position and the like, by name.
using Notes = QHash<QString, QByteArray>;

/// What is read once, at the start.
struct StoreContents {
    QList<Json> connections;
    QList<ThreadRecord> threads;
    ThreadKey lastKey = 0;
};

/// Leaves out the threads in which nothing was said, typed or named, and lists them in `blank`.
/// A run that was still going reads as cut short.
StoreContents readContents(Database &database, QList<ThreadKey> &blank);

void writeConnection(Database &database, const QString &id, const Json &settings);
void writeThread(Database &database, const ThreadRecord &record);
/// Hides the thread at once and deletes its journal and notes. Its place in the index takes longer.
void markThreadDeleted(Database &database, ThreadKey thread);
QList<ThreadKey> threadsMarkedDeleted(Database &database);

/// An empty value removes the note.
void writeNote(Database &database, ThreadKey thread, const QString &name, const QByteArray &value);
Notes readNotes(Database &database, ThreadKey thread);

} // namespace sightglass
