#include "core/inbox/rule_mark_index.h"

#include "core/inbox/approval_queue.h"
#include "core/inbox/tables.h"
#include "core/store/store.h"
#include "core/threads/thread_session.h"

namespace sightglass {

RuleMarkIndex::RuleMarkIndex(const ThreadSession &thread, const ApprovalQueue &queue, Store &store)
    : m_thread(thread)
    , m_store(store)
{
    connect(&thread, &ThreadSession::statusChanged, this, &RuleMarkIndex::readLog);
    connect(&queue, &ApprovalQueue::decisionChanged, this, &RuleMarkIndex::take);
}

// It takes a pass over the log's words, which a thread that never asked anything is spared.
void RuleMarkIndex::readLog()
{
    const std::string &threadId = m_thread.summary().threadId;
    if (m_thread.isBusy() || threadId.empty() || !m_threadIdsRead.insert(threadId).second
        || std::ranges::none_of(m_thread.rows(), &Row::as<ApprovalRow>))
        return;
    const auto decisions = std::make_shared<std::vector<Decision>>();
    const LogFilter filter{.words = "rule " + QString::fromStdString(threadId)};
    const auto read = [decisions, filter](Database &database) {
        readDecisions(database, filter, INT64_MAX, [&](const Decision &decision) {
            decisions->push_back(decision);
            return true;
        });
    };
    m_store.read(read, this, [this, decisions](const Result<> &) {
        std::for_each(decisions->rbegin(), decisions->rend(), [this](const Decision &each) { take(each); });
    });
}

void RuleMarkIndex::take(const Decision &decision)
{
    if (decision.threadKey != m_thread.key() || decision.row == 0
        || (decision.rule.empty() && decision.overruledRule.empty()))
        return;
    // The row of an answer that never left can be answered again, by a person.
    if (decision.delivery == DeliveryStage::NotSent) {
        m_marks.erase(decision.row);
    } else {
        auto &rules =
            decision.rule.empty() ? m_marks[decision.row].overruled : m_marks[decision.row].decidedBy;
        const std::string &rule = decision.rule.empty() ? decision.overruledRule : decision.rule;
        if (std::ranges::count(rules, rule) > 0)
            return;
        rules.push_back(rule);
    }
    emit changed();
}

} // namespace sightglass
