#pragma once

#include "core/approvals/loop_guard.h"
#include "core/approvals/rule.h"
#include "core/transcript/row.h"
#include "core/transcript/summary.h"

namespace sightglass {

/// Answers in a person's place: by the rules where they decide, and else by the next `--answer`.
class AnswerSource
{
public:
    enum class Origin {
        OwnMessage,
        OtherClient, ///< Its work, in a thread that was opened with `--thread`, has paused again.
        Earlier, ///< It was waiting before the command began.
    };

    AnswerSource(std::vector<Answer> given, std::vector<ApprovalRule> rules, RuleScope scope);

    /// One for each question, or none if there are not enough. Reports each use of a rule on standard error.
    std::vector<Answer> take(const Summary &summary, const std::vector<Row> &rows, Origin origin);
    size_t unusedCount() const { return m_given.size() - m_next; }

private:
    Result<Answer> withDenials(const Question &question, Answer given, const RuleContext &context,
                               std::vector<std::string> &used) const;

    std::vector<Answer> m_given;
    size_t m_next = 0;
    std::vector<ApprovalRule> m_rules;
    RuleScope m_scope;
    LoopGuard m_loopGuard;
};

} // namespace sightglass
