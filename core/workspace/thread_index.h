#pragma once

#include "core/store/thread_record.h"

#include <QHash>
#include <QObject>

namespace sightglass {

class Store;

/// Every thread, open or not, and the open files. Changes to a thread are stored as they are made.
class ThreadIndex : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype longestTitle = 200;

    ThreadIndex(Store &store, const QList<ThreadRecord> &records, ThreadKey lastKey);

    const QHash<ThreadKey, ThreadRecord> &records() const { return m_records; }
    /// Has the key 0 if there is no such thread.
    ThreadRecord record(ThreadKey key) const { return m_records.value(key); }
    /// In their order.
    QList<ThreadKey> pinned() const;
    /// The threads last used before `time` that are neither pinned nor in the middle of a run.
    QList<ThreadKey> unusedSince(qint64 time) const;

    ThreadKey addThread(const QString &connectionId, const QString &agent);
    ThreadKey addFile();
    /// Does nothing if there is no such thread.
    void edit(ThreadKey key, const std::function<void(ThreadRecord &)> &change);
    void remove(ThreadKey key);

    /// A blank title changes nothing.
    void rename(ThreadKey key, const QString &title);
    /// A thread is pinned last. It cannot be pinned and archived at once, so each undoes the other.
    void setPinned(ThreadKey key, bool pinned);
    void setArchived(ThreadKey key, bool archived);
    /// Moves a pinned thread down by `steps`, or up if that is negative, as far as there is room.
    void movePinned(ThreadKey key, int steps);

signals:
    /// It has been added, edited or removed.
    void changed(sightglass::ThreadKey key);

private:
    ThreadKey add(ThreadRecord record);

    Store &m_store;
    QHash<ThreadKey, ThreadRecord> m_records;
    ThreadKey m_lastKey;
    ThreadKey m_lastFileKey = 0;
};

} // namespace sightglass
