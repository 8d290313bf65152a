#pragma once

#include "core/clients/approval_poller.h"
#include "core/inbox/pending_approval.h"

namespace sightglass {

class ApprovalQueue;
class Workspace;

/// Keeps a watcher on each server that has threads, and lists the pauses of those that are not stored here.
class ServerWatch : public QObject
{
    Q_OBJECT

public:
    /// Both must outlive it.
    ServerWatch(Workspace &workspace, ApprovalQueue &queue, WatchPace pace);

signals:
    void found(sightglass::ApprovalId id);
    /// The server and the stored thread disagree on what is waiting.
    void outdated(sightglass::ThreadKey key, const std::string &threadId, double updatedAt);

private:
    struct Watch {
        Connection connection;
        std::unique_ptr<ApprovalPoller> watcher;
    };

    void followConnections();
    void take(const Connection &watched, const WatchedThread &thread);
    PendingApproval pauseOf(const Connection &watched, const WatchedThread &thread) const;

    Workspace &m_workspace;
    ApprovalQueue &m_queue;
    WatchPace m_pace;
    std::vector<Watch> m_watches;
};

} // namespace sightglass
