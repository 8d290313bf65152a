#pragma once

#include "core/approvals/choice.h"
#include "core/approvals/denial.h"
#include "core/approvals/wildcard.h"

class QUrl;

namespace sightglass {

/// Decides a kind of call in a person's place. See allow_pattern.h and deny_pattern.h for its patterns.
struct ApprovalRule {
    enum class Effect { Allow, Deny };

    Effect effect = Effect::Allow;
    std::string connection = "*";
    std::string agent = "*";
    std::string tool;
    Json arguments = "*";
    bool isEnabled = true;
    std::string threadId; ///< The agent's id for the one thread that it is for; empty for all.
    bool coversOtherClients = false;
    // Unix milliseconds.
    double expiresAt = 0; ///< 0 is never.
    double savedAt = 0; ///< It decides no request that is older. No part of a rules file.

    /// As the log names it: "Allow send_email {…}".
    std::string description() const;
    bool hasExpired(double now) const { return expiresAt > 0 && expiresAt <= now; }
    bool operator==(const ApprovalRule &) const = default;
};

/// Who is asking.
struct RuleScope {
    std::string connection; ///< See addressOf().
    std::string agent;
};

/// All that rules need to know of a request, beside its calls.
struct RuleContext {
    RuleScope scope;
    std::string threadId;
    bool isOwnRun = false; ///< This Sightglass started it.
    double askedAt = 0;
    double now = 0;
};

/// A URL without the parts that can hold a secret.
std::string addressOf(const QUrl &url);

/// Matches this very call and no other.
ApprovalRule ruleFor(const RuleScope &scope, const Question::Action &action);
/// By its patterns and its thread alone.
Match matchOf(const ApprovalRule &rule, const RuleContext &context, const Question::Action &action);

/// What the rules say about one part of a question.
struct Ruling {
    std::optional<Choice> choice; ///< Nothing if a person must decide.
    std::string rule; ///< The description of the one that decides.
    std::string note; ///< Why a rule that comes close does not.
};
/// Denying wins over allowing.
Ruling rulingOn(const Question &question, size_t part, const RuleContext &context,
                std::span<const ApprovalRule> rules);

struct Rulings {
    std::vector<Answer> answers; ///< For the questions of which every part is decided.
    std::vector<std::string> rules; ///< For each part that is decided, in order.
    std::string note; ///< The first that a part has.
};
Rulings rulingsOn(const std::vector<Question> &questions, const RuleContext &context,
                  std::span<const ApprovalRule> rules);

/// The parts that a rule denies. Where it may not decide by itself, as for an older request, it still holds.
std::vector<Denial> denialsOf(const std::vector<Question> &questions, const RuleContext &context,
                              std::span<const ApprovalRule> rules);
/// The calls that `answers` would let go ahead, with any edits, although a rule denies them.
std::vector<Denial> denialsAgainst(const std::vector<Answer> &answers, const std::vector<Question> &questions,
                                   const RuleContext &context, std::span<const ApprovalRule> rules);

} // namespace sightglass
