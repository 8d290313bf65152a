#include "core/desk/pause_queue.h"

#include "core/desk/tables.h"
#include "core/net/http_stream.h"
#include "core/store/store.h"
#include "core/worded.h"

namespace sightglass {
namespace {

void markCutOff(Pause &pause)
{
    if (pause.delivery() == DeliveryStage::Saved)
        pause.setDelivery(DeliveryStage::NotSent,
                          worded(QObject::tr("Sightglass was closed before the answer left.")));
    else if (pause.delivery() == DeliveryStage::Sending)
        pause.setDelivery(DeliveryStage::Unknown,
                          worded(QObject::tr("Sightglass was closed before the agent replied.")));
    else
        pause.setDelivery(
            DeliveryStage::Unknown,
            worded(QObject::tr(
                "The agent took the answer up, and Sightglass was closed before its run ended.")));
}

} // namespace

PauseQueue::PauseQueue(Store &store)
    : m_store(store)
{
    m_deadlineTimer.setSingleShot(true);
    m_deadlineTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_deadlineTimer, &QTimer::timeout, this, &PauseQueue::announceExpiries);
}

void PauseQueue::restore(std::vector<Pause> pauses, int64_t lastDecision)
{
    m_lastDecision = lastDecision;
    for (Pause &pause : pauses) {
        m_lastPause = std::max(m_lastPause, pause.id);
        if (isUnderWay(pause.delivery())) {
            markCutOff(pause);
            put(std::move(pause));
        } else {
            const PauseId id = pause.id;
            index(m_pauses[id] = std::move(pause));
        }
    }
    watchDeadlines(currentTime());
    emit restored();
}

const Pause *PauseQueue::find(PauseId id) const
{
    const auto found = m_pauses.find(id);
    return found == m_pauses.end() ? nullptr : &found->second;
}

const Pause *PauseQueue::ofThread(ThreadKey key) const
{
    const auto found = m_byThread.find(key);
    return found == m_byThread.end() ? nullptr : find(found->second);
}

const Pause *PauseQueue::ofServerThread(const std::string &address, const std::string &threadId) const
{
    const auto found = m_byServerThread.find({address, threadId});
    return found == m_byServerThread.end() ? nullptr : find(found->second);
}

Result<> PauseQueue::checkWritable() const
{
    if (m_store.trouble().isEmpty())
        return {};
    return Error{worded(QObject::tr("An answer is only sent once it is saved, and nothing can be saved. %1"),
                        m_store.trouble())};
}

PauseId PauseQueue::put(Pause pause)
{
    const PauseId id = pause.id = pause.id == 0 ? ++m_lastPause : pause.id;
    for (Decision &decision : pause.decisions)
        decision.id = decision.id == 0 ? ++m_lastDecision : decision.id;
    Pause &kept = m_pauses[id];
    const std::vector<Decision> news =
        kept.decisions == pause.decisions ? std::vector<Decision>() : pause.decisions;
    m_store.write([pause, news](Database &database) {
        writePause(database, pause);
        for (const Decision &decision : news)
            writeDecision(database, decision);
    });
    unindex(kept);
    index(kept = std::move(pause));
    watchDeadlines(currentTime());
    emit changed(id);
    for (const Decision &decision : news)
        emit decisionChanged(decision);
    return id;
}

// A transaction that writes nothing is not synced, so the pause is written once more.
void PauseQueue::flush(PauseId id, QObject *context, std::function<void(Result<>)> done)
{
    const auto rewrite = [pause = m_pauses.at(id)](Database &database) {
        erasePause(database, pause.id);
        writePause(database, pause);
    };
    m_store.writeDurably(rewrite, context, std::move(done));
}

void PauseQueue::overrule(PauseId id, const Denial &denial)
{
    if (const auto found = m_pauses.find(id); found != m_pauses.end())
        found->second.overruled.push_back(denial);
}

void PauseQueue::keepDraft(PauseId id, Draft draft)
{
    if (const auto found = m_pauses.find(id); found != m_pauses.end()) {
        found->second.draft = std::move(draft);
        m_store.write([pause = found->second](Database &database) { writePause(database, pause); });
    }
}

void PauseQueue::remove(PauseId id)
{
    const auto node = m_pauses.extract(id);
    if (!node)
        return;
    unindex(node.mapped());
    m_store.write([id](Database &database) { erasePause(database, id); });
    emit changed(id);
}

void PauseQueue::withdraw(PauseId id, const std::string &why)
{
    Pause pause = m_pauses.at(id);
    pause.isOpen = false;
    pause.decisions = blankDecisionsOn(pause);
    for (Decision &decision : pause.decisions)
        decision.at = int64_t(currentTime());
    pause.setDelivery(DeliveryStage::Elsewhere, why);
    remove(put(std::move(pause)));
}

void PauseQueue::index(const Pause &pause)
{
    if (pause.thread != 0)
        m_byThread[pause.thread] = pause.id;
    m_byServerThread[{pause.scope.connection, pause.threadId}] = pause.id;
    if (const double deadline = pause.deadlineAfter(currentTime()); deadline > 0)
        m_deadlines.emplace(deadline, pause.id);
}

void PauseQueue::unindex(const Pause &pause)
{
    if (ofThread(pause.thread) == &pause || !ofThread(pause.thread))
        m_byThread.erase(pause.thread);
    const Pause *listed = ofServerThread(pause.scope.connection, pause.threadId);
    if (listed == &pause || !listed)
        m_byServerThread.erase({pause.scope.connection, pause.threadId});
}

void PauseQueue::announceExpiries()
{
    const double now = currentTime();
    while (!m_deadlines.empty() && m_deadlines.begin()->first <= now) {
        if (const Pause *pause = find(m_deadlines.extract(m_deadlines.begin()).mapped())) {
            index(*pause);
            emit changed(pause->id);
        }
    }
    watchDeadlines(now);
}

void PauseQueue::watchDeadlines(double now)
{
    // A timer stands still while the machine sleeps, so none is trusted for long.
    constexpr double minute = 60'000;
    if (!m_deadlines.empty())
        m_deadlineTimer.start(int(std::clamp(m_deadlines.begin()->first - now, 0.0, minute)) + 1);
}

} // namespace sightglass
