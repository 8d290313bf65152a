#include "core/inbox/approval_queue.h"

#include "core/format_message.h"
#include "core/inbox/tables.h"
#include "core/journal/clock.h"
#include "core/store/store.h"

namespace sightglass {
namespace {

void markCutOff(PendingApproval &pending)
{
    if (pending.delivery() == DeliveryStage::Saved)
        pending.setDelivery(DeliveryStage::NotSent,
                            formatMessage(QObject::tr("Sightglass was closed before the answer left.")));
    else if (pending.delivery() == DeliveryStage::Sending)
        pending.setDelivery(DeliveryStage::Unknown,
                            formatMessage(QObject::tr("Sightglass was closed before the agent replied.")));
    else
        pending.setDelivery(
            DeliveryStage::Unknown,
            formatMessage(QObject::tr(
                "The agent took the answer up, and Sightglass was closed before its run ended.")));
}

} // namespace

ApprovalQueue::ApprovalQueue(Store &store)
    : m_store(store)
{
    m_deadlineTimer.setSingleShot(true);
    m_deadlineTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_deadlineTimer, &QTimer::timeout, this, &ApprovalQueue::announceExpiries);
}

void ApprovalQueue::restore(std::vector<PendingApproval> pendingApprovals, int64_t lastDecision)
{
    m_lastDecision = lastDecision;
    for (PendingApproval &pending : pendingApprovals) {
        m_lastApproval = std::max(m_lastApproval, pending.id);
        if (isUnderWay(pending.delivery())) {
            markCutOff(pending);
            put(std::move(pending));
        } else {
            const ApprovalId id = pending.id;
            index(m_pendingApprovals[id] = std::move(pending));
        }
    }
    for (const auto &[id, pending] : std::map(m_pendingApprovals)) {
        if (pending.isWithinRun())
            lapse(id);
    }
    watchDeadlines(currentTime());
    emit restored();
}

const PendingApproval *ApprovalQueue::find(ApprovalId id) const
{
    const auto found = m_pendingApprovals.find(id);
    return found == m_pendingApprovals.end() ? nullptr : &found->second;
}

const PendingApproval *ApprovalQueue::ofThread(ThreadKey key) const
{
    const auto found = m_byThread.find(key);
    return found == m_byThread.end() ? nullptr : find(found->second);
}

const PendingApproval *ApprovalQueue::ofServerThread(const std::string &address,
                                                     const std::string &threadId) const
{
    const auto found = m_byServerThread.find({address, threadId});
    return found == m_byServerThread.end() ? nullptr : find(found->second);
}

Result<> ApprovalQueue::checkWritable() const
{
    if (m_store.trouble().isEmpty())
        return {};
    return Error{
        formatMessage(QObject::tr("An answer is only sent once it is saved, and nothing can be saved. %1"),
                      m_store.trouble())};
}

ApprovalId ApprovalQueue::put(PendingApproval pending)
{
    const ApprovalId id = pending.id = pending.id == 0 ? ++m_lastApproval : pending.id;
    for (Decision &decision : pending.decisions)
        decision.id = decision.id == 0 ? ++m_lastDecision : decision.id;
    PendingApproval &kept = m_pendingApprovals[id];
    const std::vector<Decision> news =
        kept.decisions == pending.decisions ? std::vector<Decision>() : pending.decisions;
    m_store.write([pending, news](Database &database) {
        writeApproval(database, pending);
        for (const Decision &decision : news)
            writeDecision(database, decision);
    });
    unindex(kept);
    index(kept = std::move(pending));
    watchDeadlines(currentTime());
    emit changed(id);
    for (const Decision &decision : news)
        emit decisionChanged(decision);
    return id;
}

// A transaction that writes nothing is not synced, so the pause is written once more.
void ApprovalQueue::flush(ApprovalId id, QObject *context, std::function<void(Result<>)> done)
{
    const auto rewrite = [pending = m_pendingApprovals.at(id)](Database &database) {
        eraseApproval(database, pending.id);
        writeApproval(database, pending);
    };
    m_store.writeDurably(rewrite, context, std::move(done));
}

void ApprovalQueue::overrule(ApprovalId id, const Denial &denial)
{
    if (const auto found = m_pendingApprovals.find(id); found != m_pendingApprovals.end())
        found->second.overruled.push_back(denial);
}

void ApprovalQueue::keepDraft(ApprovalId id, Draft draft)
{
    if (const auto found = m_pendingApprovals.find(id); found != m_pendingApprovals.end()) {
        found->second.draft = std::move(draft);
        m_store.write([pending = found->second](Database &database) { writeApproval(database, pending); });
    }
}

void ApprovalQueue::remove(ApprovalId id)
{
    const auto node = m_pendingApprovals.extract(id);
    if (!node)
        return;
    unindex(node.mapped());
    m_store.write([id](Database &database) { eraseApproval(database, id); });
    emit changed(id);
}

void ApprovalQueue::withdraw(ApprovalId id, const std::string &why)
{
    PendingApproval pending = m_pendingApprovals.at(id);
    pending.isOpen = false;
    pending.decisions = blankDecisionsOn(pending);
    for (Decision &decision : pending.decisions)
        decision.at = int64_t(currentTime());
    pending.setDelivery(DeliveryStage::Elsewhere, why);
    remove(put(std::move(pending)));
}

void ApprovalQueue::lapse(ApprovalId id)
{
    if (m_pendingApprovals.at(id).decisions.empty())
        withdraw(id, formatMessage(QObject::tr("The agent stopped waiting before it was answered.")));
    else
        remove(id);
}

void ApprovalQueue::index(const PendingApproval &pending)
{
    if (pending.thread != 0)
        m_byThread[pending.thread] = pending.id;
    m_byServerThread[{pending.scope.connection, pending.threadId}] = pending.id;
    if (const double deadline = pending.deadlineAfter(currentTime()); deadline > 0)
        m_deadlines.emplace(deadline, pending.id);
}

void ApprovalQueue::unindex(const PendingApproval &pending)
{
    if (ofThread(pending.thread) == &pending || !ofThread(pending.thread))
        m_byThread.erase(pending.thread);
    const PendingApproval *listed = ofServerThread(pending.scope.connection, pending.threadId);
    if (listed == &pending || !listed)
        m_byServerThread.erase({pending.scope.connection, pending.threadId});
}

void ApprovalQueue::announceExpiries()
{
    const double now = currentTime();
    while (!m_deadlines.empty() && m_deadlines.begin()->first <= now) {
        if (const PendingApproval *pending = find(m_deadlines.extract(m_deadlines.begin()).mapped())) {
            index(*pending);
            emit changed(pending->id);
        }
    }
    watchDeadlines(now);
}

void ApprovalQueue::watchDeadlines(double now)
{
    // A timer stands still while the machine sleeps, so none is trusted for long.
    constexpr double minute = 60'000;
    if (!m_deadlines.empty())
        m_deadlineTimer.start(int(std::clamp(m_deadlines.begin()->first - now, 0.0, minute)) + 1);
}

} // namespace sightglass
