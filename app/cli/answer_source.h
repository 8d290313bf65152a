#pragma once

#include "core/approvals/rule.h"
#include "core/transcript/row.h"

namespace sightglass {

/// Answers in a person's place: by the rules where they decide, and else by the next `--answer`.
class AnswerSource
{
public:
    AnswerSource(std::vector<Answer> given, std::vector<ApprovalRule> rules, RuleScope scope);

    /// One for each question, or none if there are not enough. Reports each use of a rule on standard error.
    std::vector<Answer> take(const std::vector<Question> &questions, const std::vector<Row> &rows);
    size_t unusedCount() const { return m_given.size() - m_next; }

private:
    Answer withDenials(const Question &question, Answer given, std::vector<std::string> &used) const;

    std::vector<Answer> m_given;
    size_t m_next = 0;
    std::vector<ApprovalRule> m_rules;
    RuleScope m_scope;
    int m_rulingsInARow = 0;
};

} // namespace sightglass
