#pragma once

#include "core/inbox/delivery_trace.h"
#include "core/inbox/pending_approval.h"

#include <QObject>

namespace sightglass {

class ApprovalQueue;
class ThreadSession;

/// Takes one thread's answer from the disk to its agent, and keeps the answer's DeliveryStage true until its
/// fate is known. An answer from the chat begins at send(), and one from the queue at handOver().
///
///     Idle ─handOver─▶ HandedOver ─send─▶ Saving ─on the disk─▶ Sent ─follow─▶ Idle
class AnswerDelivery : public QObject
{
public:
    /// Both must outlive it.
    AnswerDelivery(ThreadSession &thread, ApprovalQueue &queue);

    /// Gives the thread an answer that is saved, once the thread can take it.
    void handOver();
    /// Whether another answer must be refused.
    bool isUnderWay() const;
    /// Precedes the requests that carry these answers.
    void expect(const std::vector<Answer> &answers) { m_trace = DeliveryTrace(answers); }
    /// The thread's requests are made, and wait for `done`. `attempt` has the answers and their decisions.
    void send(PendingApproval attempt, std::function<void(bool isSaved)> done);
    /// Reads the answer's fate from the thread, as far as it shows.
    void follow();
    /// The answer will not be sent.
    void refuse(const std::string &why) { end(DeliveryStage::NotSent, why); }
    /// The thread is about to close.
    void abandon();

private:
    enum class State { Idle, HandedOver, Saving, Sent };

    const PendingApproval *pending() const;
    void followNextRun();
    void followReply();
    void setStage(DeliveryStage stage, const std::string &detail = {});
    void end(DeliveryStage stage, const std::string &detail = {});

    ThreadSession &m_thread;
    ApprovalQueue &m_queue;
    State m_state = State::Idle;
    DeliveryTrace m_trace;
    size_t m_repliesBefore = 0; ///< See LastReply::number.
};

} // namespace sightglass
