#pragma once

#include "core/approvals/decision.h"
#include "core/threads/answer_ledger.h"

#include <set>

namespace sightglass {

class ApprovalQueue;
class Store;
class ThreadSession;

/// Knows, from the log, which requests of an open thread a rule has decided or was overruled on.
class RuleMarkIndex : public QObject
{
    Q_OBJECT

public:
    /// All of these must outlive it.
    RuleMarkIndex(const ThreadSession &thread, const ApprovalQueue &queue, Store &store);

    const std::map<RowId, AnswerLedger::RuleMarks> &all() const { return m_marks; }

signals:
    void changed();

private:
    void readLog();
    void take(const Decision &decision);

    const ThreadSession &m_thread;
    Store &m_store;
    std::set<std::string> m_threadIdsRead; ///< The agent's, of which each branch may have its own.
    std::map<RowId, AnswerLedger::RuleMarks> m_marks;
};

} // namespace sightglass
