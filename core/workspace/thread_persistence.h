#pragma once

#include "core/journal/entry.h"
#include "core/store/thread_tables.h"

#include <QTimer>

namespace sightglass {

class ThreadIndex;
class Connections;
class Store;
class ThreadSession;
class ThreadSecrets;
struct ChangeSet;
struct Secret;

/// Ties an open thread to the store: brings it back, and then keeps its journal, rows and record.
class ThreadPersistence : public QObject
{
    Q_OBJECT

public:
    /// All five must outlive it.
    ThreadPersistence(ThreadSession &thread, Store &store, ThreadIndex &threadIndex, Connections &connections,
                      ThreadSecrets &secrets);
    ~ThreadPersistence() override;

    /// Reads what is stored, beginning with the notes and the cached rows.
    void load();
    /// A run that ends while nobody is looking leaves the thread unread.
    void setViewed(bool viewed);
    bool isViewed() const { return m_isViewed; }

    /// False from load() until notesLoaded(), when a note that was set would overwrite what is stored.
    bool hasNotes() const { return m_hasNotes; }
    QByteArray note(const QString &name) const { return m_notes.value(name); }
    void setNote(const QString &name, const QByteArray &value);

signals:
    /// Follows the cached rows.
    void notesLoaded();

private:
    void record(const Entry &entry);
    void append(const Entry &entry);
    void keepSecret(const Secret &secret);
    void noteFirstEntry();
    void holdUntilStored();
    void noteHealth(const Entry &entry);
    void noteRows(const ChangeSet &changes);
    void noteStatus();
    void saveRows();

    ThreadSession &m_thread;
    Store &m_store;
    ThreadIndex &m_threadIndex;
    Connections &m_connections;
    ThreadSecrets &m_secrets;
    Notes m_notes;
    std::vector<Entry> m_earlyEntries; ///< A thread that is never used leaves nothing on the disk.
    std::optional<size_t> m_firstUnsavedRow;
    QTimer m_rowTimer;
    int m_unstoredRequests = 0;
    bool m_hasNotes = true;
    bool m_isViewed = false;
};

} // namespace sightglass
