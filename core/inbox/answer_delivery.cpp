#include "core/inbox/answer_delivery.h"

#include "core/format_message.h"
#include "core/inbox/approval_queue.h"
#include "core/threads/thread_session.h"

namespace sightglass {

AnswerDelivery::AnswerDelivery(ThreadSession &thread, ApprovalQueue &queue)
    : m_thread(thread)
    , m_queue(queue)
{
    connect(&thread, &ThreadSession::entryMade, this, [this](const Entry &entry) { m_trace.take(entry); });
}

void AnswerDelivery::handOver()
{
    if (!pending() || pending()->delivery() != DeliveryStage::Saved)
        return;
    if (m_state == State::HandedOver && !m_thread.isBusy())
        return refuse(formatMessage(QObject::tr("The thread could no longer take the answer.")));
    const Summary &summary = m_thread.summary();
    // A question within a run does not come back, so there is nothing to wait for.
    const bool hasLapsed = pending()->isWithinRun() && !summary.awaitsReply();
    if (m_state != State::Idle || (!m_thread.canBeAnswered() && !hasLapsed))
        return;
    if (!pending()->asks(summary.questions)) {
        return refuse(summary.run.outcome == Outcome::Refused
                          ? summary.run.error
                          : formatMessage(QObject::tr(
                                "The agent is no longer waiting for it. Someone else may have answered.")));
    }
    PendingApproval next = *pending();
    if (next.runNumber == 0) {
        next.runNumber = summary.run.number;
        next.runId = summary.run.id;
        for (Decision &decision : next.decisions)
            decision.runId = summary.run.id;
        m_queue.put(next);
    }
    m_state = State::HandedOver;
    if (const Result<> taken = m_thread.answerAll(next.answers); !taken)
        refuse(taken.error().message);
}

bool AnswerDelivery::isUnderWay() const
{
    return m_state != State::HandedOver && pending() && sightglass::isUnderWay(pending()->delivery());
}

void AnswerDelivery::send(PendingApproval attempt, std::function<void(bool isSaved)> done)
{
    attempt.runBeforeAnswer = m_thread.summary().run.number;
    attempt.setDelivery(DeliveryStage::Sending);
    m_repliesBefore = m_thread.summary().lastReply.number;
    m_state = State::Saving;
    m_queue.flush(
        m_queue.put(std::move(attempt)), this, [this, done = std::move(done)](const Result<> &saved) {
            if (m_state == State::Saving && saved)
                m_state = State::Sent;
            else if (m_state == State::Saving)
                refuse(formatMessage(QObject::tr("It could not be saved first. %1"), saved.error().message));
            done(bool(saved));
        });
}

void AnswerDelivery::follow()
{
    switch (m_state) {
    case State::Idle:
    case State::HandedOver:
        return;
    case State::Saving: // It can be stopped meanwhile.
    case State::Sent:
        return pending()->isWithinRun() ? followReply() : followNextRun();
    }
}

void AnswerDelivery::abandon()
{
    if (pending() && sightglass::isUnderWay(pending()->delivery())) {
        end(pending()->delivery() == DeliveryStage::Saved ? DeliveryStage::NotSent : DeliveryStage::Unknown,
            formatMessage(QObject::tr("The thread was closed before the agent had finished.")));
    }
}

const PendingApproval *AnswerDelivery::pending() const
{
    return m_queue.ofThread(m_thread.key());
}

void AnswerDelivery::followNextRun()
{
    const Summary &summary = m_thread.summary();
    const Run &run = summary.run;
    const bool isItsRun = run.number != pending()->runBeforeAnswer;
    if (m_thread.isBusy() && (!isItsRun || !m_thread.canBeAnswered() || run.brokeOff())) {
        if (isItsRun && run.hasStarted && pending()->delivery() == DeliveryStage::Sending)
            setStage(DeliveryStage::Accepted);
        return;
    }
    const std::string why =
        run.error.empty() ? formatMessage(QObject::tr("The run was stopped.")) : run.error;
    if (isItsRun && !run.brokeOff())
        end(DeliveryStage::Done);
    else if (isItsRun && run.outcome == Outcome::Error)
        end(DeliveryStage::Failed, why);
    else if ((isItsRun && run.hasStarted) || m_trace.mayHaveArrived())
        end(DeliveryStage::Unknown, why);
    else
        end(DeliveryStage::NotSent, why);
}

void AnswerDelivery::followReply()
{
    const LastReply &reply = m_thread.summary().lastReply;
    const bool isKnown = reply.number > m_repliesBefore;
    if (isKnown && !reply.hasFailed)
        return end(DeliveryStage::Done);
    if (!isKnown && m_thread.isBusy())
        return;
    end(m_state == State::Sent && m_trace.mayHaveArrived() ? DeliveryStage::Unknown : DeliveryStage::NotSent,
        isKnown ? reply.failure : formatMessage(QObject::tr("The run was stopped.")));
}

void AnswerDelivery::setStage(DeliveryStage stage, const std::string &detail)
{
    PendingApproval next = *pending();
    next.setDelivery(stage, detail);
    m_queue.put(std::move(next));
}

void AnswerDelivery::end(DeliveryStage stage, const std::string &detail)
{
    m_state = State::Idle;
    setStage(stage, detail);
}

} // namespace sightglass
