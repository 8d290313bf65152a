#pragma once

#include "core/desk/delivery_trace.h"
#include "core/desk/pause.h"
#include "core/desk/rule_mark_index.h"
#include "core/workspace/answer_ledger.h"

namespace sightglass {

class PauseQueue;
class Store;
class Thread;
struct Connection;

/// Fills in which agent a pause is from.
void setOrigin(Pause &pause, const Connection &connection);

/// Joins one open thread to the queue: lists its pause, hands it the answers that were saved for it, and
/// follows every answer, from wherever it came, until its fate is known.
class Courier : public AnswerLedger
{
    Q_OBJECT

public:
    /// All of these must outlive it.
    Courier(Thread &thread, PauseQueue &queue, Store &store, const std::vector<ApprovalRule> &rules);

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
    /// A run that was watched as it happened has paused, and the thread can be answered.
    void pausedLive(sightglass::PauseId id);
    /// The thread waits for nothing, and nothing is on its way.
    void idled();

private:
    enum class Stage { Idle, HandedOver, Delivering };

    const Pause *pause() const;
    Pause pauseAsShown() const;
    void take(const Entry &entry);
    void handOver();
    void followDelivery();
    void setDelivery(DeliveryStage delivery, const std::string &detail = {});
    void reconcile();
    void retire();
    void list();

    Thread &m_thread;
    PauseQueue &m_queue;
    const std::vector<ApprovalRule> &m_rules;
    RuleMarkIndex m_marks;
    Stage m_stage = Stage::Idle;
    std::vector<Answer> m_admitted;
    DeliveryTrace m_trace;
    std::string m_threadToFetch;
    bool m_isSyncing = false;
    std::optional<double> m_caughtUpTo; ///< While it catches up: when the server last changed the thread.
    bool m_isOwnWork = false; ///< The work at hand goes back to a message that was sent from here.
    bool m_isLive = false; ///< What the thread shows has just happened, and is no replay.
    // Since the queue and the thread last agreed.
    bool m_heardFromServer = false;
    bool m_gaveCommand = false;
};

} // namespace sightglass
