#pragma once

#include "core/approvals/rule.h"

#include <functional>

class QObject;

namespace sightglass {

class ApprovalService;

/// The calls, waiting or in the log, that the patterns and the thread of a rule match.
struct RulePreview {
    struct Call {
        Question::Action action;
        std::string threadTitle;
        Match match = Match::No; ///< Doubtful for a call that the rule would leave to a person.
        bool isWaiting = false;
        std::optional<Choice> choice; ///< What was decided then.
    };

    std::vector<Call> calls; ///< Those that wait, and then the log's, newest first.
    size_t waitingCount = 0; ///< Of all calls that were looked at, as is the next.
    size_t pastCount = 0;
};

/// Matches on the store's thread, against the newest entries of the log. `take` is called as the store
/// answers.
void previewRule(const ApprovalService &approvals, const ApprovalRule &rule, QObject *context,
                 const std::function<void(Result<RulePreview>)> &take);

} // namespace sightglass
