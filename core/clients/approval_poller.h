#pragma once

#include "core/clients/connection.h"

#include <QObject>

namespace sightglass {

/// A thread on a server, as a watcher has just found it.
struct WatchedThread {
    std::string id;
    QString agent;
    double updatedAt = 0; ///< Unix milliseconds.
    /// Replays as the thread in its pause. Empty if it is not waiting for an answer.
    std::vector<Entry> journal;
    bool isGone = false;
};

/// The time between two looks at a server doubles for as long as they find nothing new, or fail.
struct WatchPace {
    std::chrono::milliseconds shortest = std::chrono::seconds(2);
    std::chrono::milliseconds longest = std::chrono::seconds(15);
    std::chrono::milliseconds longestWhileFailing = std::chrono::minutes(2);
};

/// Finds the threads of a server that wait for an answer, whoever started them. It only reads.
class ApprovalPoller : public QObject
{
    Q_OBJECT

public:
    /// `waiting` are the threads that were paused when last heard of.
    virtual void start(const std::vector<std::string> &waiting) = 0;

signals:
    /// It is new, or has changed.
    void threadSeen(const sightglass::WatchedThread &thread);
    /// `trouble` is empty if the server answered well.
    void looked(const QString &trouble);
};

} // namespace sightglass
