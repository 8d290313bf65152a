#pragma once

#include "core/approvals/choice.h"

class QUrl;

namespace sightglass {

/// Decides a kind of call in a person's place. Its texts are patterns, in which `*` stands for any
/// characters and a backslash takes the next one as it is.
struct ApprovalRule {
    enum class Effect { Allow, Deny };

    Effect effect = Effect::Allow;
    std::string connection = "*";
    std::string agent = "*";
    std::string tool;
    Json arguments = "*";
    bool isEnabled = true;

    /// As the log names it: "Allow send_email {…}".
    std::string description() const;
    bool operator==(const ApprovalRule &) const = default;
};

/// Who is asking.
struct RuleScope {
    std::string connection; ///< See addressOf().
    std::string agent;
};

/// A URL without the parts that can hold a secret.
std::string addressOf(const QUrl &url);

/// After this many pauses of a thread in a row that rules have decided, a person is asked.
inline constexpr int mostRulingsInARow = 10;

/// Matches this very call and no other.
ApprovalRule ruleFor(const RuleScope &scope, const Question::Action &action);
/// Whether it is switched on does not count here.
bool matches(const ApprovalRule &rule, const RuleScope &scope, const Question::Action &action);

/// What the rules say about one part of a question.
struct Ruling {
    Choice choice;
    std::string rule; ///< Its description.
};
/// Gives nothing if a person must decide. Denying wins over allowing.
std::optional<Ruling> rulingOn(const Question &question, size_t part, const RuleScope &scope,
                               std::span<const ApprovalRule> rules);

struct Rulings {
    std::vector<Answer> answers; ///< For the questions of which every part is decided.
    std::vector<std::string> rules; ///< For each part that is decided, in order.
};
Rulings rulingsOn(const std::vector<Question> &questions, const RuleScope &scope,
                  std::span<const ApprovalRule> rules);

} // namespace sightglass
