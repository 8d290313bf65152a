#pragma once

#include "core/inbox/answer_delivery.h"
#include "core/inbox/rule_mark_index.h"
#include "core/threads/answer_ledger.h"

namespace sightglass {

class ApprovalQueue;
class Store;
class ThreadSession;
struct Connection;

/// Fills in which agent a pause is from.
void setOrigin(PendingApproval &pending, const Connection &connection);

/// Joins one open thread to the queue: lists what the thread waits for, and checks and logs every answer,
/// from wherever it came.
class ThreadApprovals : public AnswerLedger
{
    Q_OBJECT

public:
    /// All of these must outlive it.
    ThreadApprovals(ThreadSession &thread, ApprovalQueue &queue, Store &store,
                    const std::vector<ApprovalRule> &rules);

    /// Has the thread read from its server, once it is free to.
    void fetch(const std::string &threadId);
    /// As fetch(), for a thread that has moved on at the server, so that a pause it brings is a new one.
    void catchUp(const std::string &threadId, double updatedAt);
    /// Brings the queue and the thread into agreement, as far as can be done at present.
    void sync();
    /// The thread is about to close.
    void abandon();

    Result<> admit(const std::vector<Answer> &answers) override;
    void record(std::function<void(bool isSaved)> done) override;
    std::vector<Answer> undelivered() const override;
    QString warning() const override;
    std::vector<Denial> denials() const override;
    std::vector<Denial> denialsAgainst(const std::vector<Answer> &answers) const override;
    void overrule(const Denial &denial) override;
    const std::map<RowId, RuleMarks> &ruleMarks() const override { return m_marks.all(); }

signals:
    /// A run that was watched as it happened has asked, and the thread can be answered.
    void askedLive(sightglass::ApprovalId id);
    /// The thread waits for nothing, and nothing is on its way.
    void idled();

private:
    const PendingApproval *pending() const;
    PendingApproval pendingAsShown() const;
    void take(const Entry &entry);
    /// Returns whether the queue now agrees with the thread.
    bool advance();
    void reconcile();
    void retire();
    void list();

    ThreadSession &m_thread;
    ApprovalQueue &m_queue;
    const std::vector<ApprovalRule> &m_rules;
    RuleMarkIndex m_marks;
    AnswerDelivery m_delivery;
    std::vector<Answer> m_admitted;
    std::string m_threadToFetch;
    ApprovalId m_announcedWithinRun = 0;
    bool m_isSyncing = false;
    std::optional<double> m_caughtUpTo; ///< While it catches up: when the server last changed the thread.
    bool m_isOwnWork = false; ///< The work at hand goes back to a message that was sent from here.
    bool m_isLive = false; ///< What the thread shows has just happened, and is no replay.
    // Since the queue and the thread last agreed.
    bool m_heardFromServer = false;
    bool m_gaveCommand = false;
};

} // namespace sightglass
