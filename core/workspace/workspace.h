#pragma once

#include "core/demo/demo_agent.h"
#include "core/threads/thread_session.h"
#include "core/workspace/connections.h"
#include "core/workspace/thread_index.h"

namespace sightglass {

class TappedThreads;
class Taps;
class ThreadPersistence;
class ThreadSecrets;

/// The connections, the threads that are stored, and those of them that are open.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// A thread that is opened quietly is at work behind the scenes, and is not what the user looks at.
    enum class Opening { ToBeShown, Quietly };
    /// What becomes of the content of a deleted thread's decisions. The log keeps the decisions either way.
    enum class Decisions { Keep, EraseContent };

    /// With no directory nothing outlasts it, and with no keychain no secret does.
    explicit Workspace(const QString &dataDirectory = {}, std::unique_ptr<Keychain> keychain = {},
                       DemoAgent::Pace demoPace = DemoAgent::Pace::Natural);
    ~Workspace() override;

    Store &store() { return *m_store; }
    ThreadIndex &threadIndex() { return *m_threadIndex; }
    Connections &connections() { return *m_connections; }
    Taps &taps();
    /// The saved connection, with the thread's own agent and settings if it has any.
    Connection connectionOf(const ThreadRecord &record) const;
    /// For a thread that has not run yet. It also gives up its own settings, which were for the other agent.
    void setAgent(ThreadKey key, const QString &agent);
    /// Those of `settings` that differ from its connection's become the thread's own.
    void setSettings(ThreadKey key, const Json &settings);
    /// The stored thread that the connection's server keeps under this id, or 0.
    ThreadKey findServerThread(const Connection &connection, const QString &remoteId) const;

    /// Starts the scripted agent on loopback, if it is not running, and adds its connection.
    Result<Connection> startDemo();

    /// Those that are open.
    const QList<ThreadSession *> &threads() const { return m_threads; }
    /// Null if it is not.
    ThreadSession *findOpen(ThreadKey key) const;
    ThreadSession *newThread(const Connection &connection);
    /// Its rows follow in a moment, unless it was open already. Null if there is no such thread.
    ThreadSession *openThread(ThreadKey key, Opening opening = Opening::ToBeShown);
    /// The file is read on a worker; if it cannot be, the thread emits failed() and has no rows.
    /// The older conversations of a tap's recording follow, quietly.
    ThreadSession *openFile(const QString &path);
    /// Null for a file.
    ThreadPersistence *persistenceOf(const ThreadSession *thread) const;

    /// Marks the thread as read, and closes idle ones that have not been looked at for a while.
    void setViewed(ThreadSession *thread);
    bool wasViewedLately(const ThreadSession *thread) const { return m_recentlyViewed.contains(thread); }
    /// Stops its run. A stored thread stays in the catalog.
    void closeThread(ThreadSession *thread);
    void deleteThread(ThreadKey key, Decisions decisions = Decisions::Keep);

signals:
    /// Comes before the thread's first rows, so a model made here misses none.
    void threadOpened(sightglass::ThreadSession *thread, sightglass::Workspace::Opening opening);
    void threadAboutToClose(sightglass::ThreadSession *thread);
    /// For whoever keeps the log.
    void decisionsToBeErased(sightglass::ThreadKey key);
    /// Credentials from a store of version 1 are still on the disk. The next start tries again.
    void upgradeFailed(const QString &reason);

private:
    void upgradeCredentials(const QList<Json> &connections);
    ThreadSession *openConversation(const QString &path, Opening opening);
    void openOlderConversations(ThreadSession *newest, const QString &path, size_t count);
    ThreadSession *makeStoredThread(ThreadKey key);
    ThreadSession *announce(ThreadSession *thread, Opening opening = Opening::ToBeShown);

    std::unique_ptr<Store> m_store;
    std::unique_ptr<ThreadSecrets> m_threadSecrets;
    std::unique_ptr<Connections> m_connections;
    std::unique_ptr<ThreadIndex> m_threadIndex;
    DemoAgent m_demo;
    QList<ThreadSession *> m_threads;
    QList<ThreadSession *> m_recentlyViewed; ///< The latest first.
    std::map<const ThreadSession *, std::unique_ptr<ThreadPersistence>> m_persistences;
    std::unique_ptr<TappedThreads> m_tappedThreads;
};

} // namespace sightglass
