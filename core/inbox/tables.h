#pragma once

#include "core/inbox/pending_approval.h"

#include <functional>

// The SQL of the queue, the log and the rules. It runs on the store's thread.
namespace sightglass {

class Database;

struct LogFilter {
    QString words; ///< Each must occur somewhere in an entry, in any case.
    QString connectionId; ///< Empty for all.
    bool operator==(const LogFilter &) const = default;
};

struct InboxContents {
    std::vector<PendingApproval> pendingApprovals;
    std::vector<ApprovalRule> rules;
    int64_t lastDecision = 0;
};

InboxContents readInbox(Database &database);

void writeApproval(Database &database, const PendingApproval &pending);
void eraseApproval(Database &database, ApprovalId id);
void writeRules(Database &database, const std::vector<ApprovalRule> &rules);
void writeDecision(Database &database, const Decision &decision);
/// Leaves of each decision in that thread who decided what about which tool, and when.
void eraseDecisionContent(Database &database, ThreadKey thread);

/// Newest first, from the one below `before`, for as long as `take` returns true.
void readDecisions(Database &database, const LogFilter &filter, int64_t before,
                   const std::function<bool(const Decision &)> &take);

} // namespace sightglass
