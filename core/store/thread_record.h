#pragma once

#include <QString>

namespace sightglass {

/// Names a thread for good. Those of open files, which are not stored, are negative; none is 0.
using ThreadKey = qint64;

/// What a thread is doing. The header, the sidebar, the inspector and the transcript all show this one value.
enum class ThreadStatus {
    Idle,
    Loading,
    Running,
    NeedsApproval,
    Paused, ///< At a breakpoint, or a file that ends on a question.
    Failed,
    CutShort,
    Stopped,
    Disconnected, ///< From a source that it would stay attached to.
};

/// What is known of a thread without opening it.
struct ThreadRecord {
    ThreadKey key = 0;
    QString connectionId;
    QString agent; ///< Empty unless it is another than the connection's.
    QString protocol; ///< Of its journal; empty until that has an entry.
    QString remoteId; ///< What the agent calls the thread.
    QString title; ///< Empty until the first message or the user gives it one.
    ThreadStatus status = ThreadStatus::Idle;
    // Unix milliseconds.
    qint64 createdAt = 0;
    qint64 updatedAt = 0;
    int pin = 0; ///< Its place among the pinned threads, from 1; 0 if it is not pinned.
    bool isArchived = false;
    bool isUnread = false;

    bool isFile() const { return key < 0; }
    bool operator==(const ThreadRecord &) const = default;
};

} // namespace sightglass
