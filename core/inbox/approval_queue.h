#pragma once

#include "core/inbox/pending_approval.h"

#include <QObject>
#include <QTimer>

#include <map>

namespace sightglass {

class Store;

/// Every pause, stored as it changes, together with the log's entries for its answers.
class ApprovalQueue : public QObject
{
    Q_OBJECT

public:
    explicit ApprovalQueue(Store &store);

    /// Takes what was stored. An answer that was on its way then is marked, and is not sent.
    void restore(std::vector<PendingApproval> pendingApprovals, int64_t lastDecision);

    /// In the order of their arrival.
    const std::map<ApprovalId, PendingApproval> &all() const { return m_pendingApprovals; }
    // These give null if there is none. The pointer lasts until that pause is removed.
    const PendingApproval *find(ApprovalId id) const;
    const PendingApproval *ofThread(ThreadKey key) const;
    const PendingApproval *ofServerThread(const std::string &address, const std::string &threadId) const;
    int64_t decisionCount() const { return m_lastDecision; }

    /// Why no decision can be saved at present.
    Result<> checkWritable() const;
    /// Gives a new pause its id, and its new decisions theirs.
    ApprovalId put(PendingApproval pending);
    /// Calls `done` once the pause as it stands would outlast a power cut.
    void flush(ApprovalId id, QObject *context, std::function<void(Result<>)> done);
    void overrule(ApprovalId id, const Denial &denial);
    /// Stores it with the pause, and announces no change.
    void keepDraft(ApprovalId id, Draft draft);
    void remove(ApprovalId id);
    /// Removes it, and logs that it went away unanswered.
    void withdraw(ApprovalId id, const std::string &why);
    /// For a question within a run, which cannot outlast it. Withdraws it, unless it has been decided.
    void lapse(ApprovalId id);

signals:
    void restored();
    /// It has been added, changed or removed, or one of its requests has expired.
    void changed(sightglass::ApprovalId id);
    void decisionChanged(const sightglass::Decision &decision);

private:
    void index(const PendingApproval &pending);
    void unindex(const PendingApproval &pending);
    void announceExpiries();
    void watchDeadlines(double now);

    Store &m_store;
    std::map<ApprovalId, PendingApproval> m_pendingApprovals;
    std::map<ThreadKey, ApprovalId> m_byThread;
    std::map<std::pair<std::string, std::string>, ApprovalId> m_byServerThread;
    std::multimap<double, ApprovalId> m_deadlines;
    QTimer m_deadlineTimer;
    ApprovalId m_lastApproval = 0;
    int64_t m_lastDecision = 0;
};

} // namespace sightglass
