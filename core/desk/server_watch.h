#pragma once

#include "core/clients/pause_watcher.h"
#include "core/desk/pause.h"

namespace sightglass {

class PauseQueue;
class Workspace;

/// Keeps a watcher on each server that has threads, and lists the pauses of those that are not stored here.
class ServerWatch : public QObject
{
    Q_OBJECT

public:
    /// Both must outlive it.
    ServerWatch(Workspace &workspace, PauseQueue &queue, WatchPace pace);

signals:
    void found(sightglass::PauseId id);
    /// The server and the stored thread disagree on what is waiting.
    void outdated(sightglass::ThreadKey key, const std::string &threadId, double updatedAt);

private:
    struct Watch {
        Connection connection;
        std::unique_ptr<PauseWatcher> watcher;
    };

    void followConnections();
    void take(const Connection &watched, const WatchedThread &thread);
    Pause pauseOf(const Connection &watched, const WatchedThread &thread) const;

    Workspace &m_workspace;
    PauseQueue &m_queue;
    WatchPace m_pace;
    std::vector<Watch> m_watches;
};

} // namespace sightglass
