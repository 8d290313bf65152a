#include "core/approvals/rule.h"

#include "core/approvals/allow_pattern.h"
#include "core/approvals/deny_pattern.h"
#include "core/approvals/doubled_keys.h"
#include "core/json/text.h"

#include <QUrl>

#include <algorithm>

namespace sightglass {
namespace {

using Effect = ApprovalRule::Effect;

struct MatchingRule {
    const ApprovalRule *rule = nullptr;
    Match match = Match::No;
    std::string hindrance; ///< Why it may not decide; empty if it may.
};

std::string hindranceOf(const ApprovalRule &rule, Match match, const RuleContext &context,
                        const Question::Action &action)
{
    if (!action.arguments.isObject() || hasDoubledKey(action.arguments))
        return "the arguments are incomplete or have a key twice";
    if (match == Match::Doubtful) {
        return rule.effect == Effect::Deny ? "it is not certain that the call is one that it means"
                                           : "a star would have to stand for more than plain words";
    }
    if (!context.isOwnRun && !rule.coversOtherClients)
        return "the run was not started here";
    return context.askedAt < rule.savedAt ? "the request is older than the rule" : "";
}

/// The rule in force that comes closest to deciding.
MatchingRule closestRule(Effect effect, const Question::Action &action, const RuleContext &context,
                         std::span<const ApprovalRule> rules)
{
    MatchingRule closest;
    for (const ApprovalRule &rule : rules) {
        if (rule.effect != effect || !rule.isEnabled || rule.hasExpired(context.now))
            continue;
        const Match match = matchOf(rule, context, action);
        if (match == Match::No || match < closest.match)
            continue;
        closest = {&rule, match, hindranceOf(rule, match, context, action)};
        if (closest.hindrance.empty())
            break;
    }
    return closest;
}

bool letsGoAhead(const Question &question, const Choice &choice)
{
    if (choice.kind != Choice::Kind::Respond)
        return choice.kind == Choice::Kind::Approve || choice.kind == Choice::Kind::Edit;
    // Where the agent's convention is not known, any answer may be taken for a yes.
    return question.kind != Question::Kind::Approval
        || (!choice.value.isString() && verdictOf(question, choice.value) != Answer::Kind::Reject);
}

void addDenial(std::vector<Denial> &denials, const Question &question, size_t part,
               const Question::Action &action, const RuleContext &context,
               std::span<const ApprovalRule> rules)
{
    // The call of a client-side tool is the person's to make.
    if (question.kind == Question::Kind::ToolResult)
        return;
    if (const MatchingRule denying = closestRule(Effect::Deny, action, context, rules);
        denying.match == Match::Yes)
        denials.push_back({question.id, part, denying.rule->description()});
}

} // namespace

std::string ApprovalRule::description() const
{
    return (effect == Effect::Allow ? "Allow " : "Deny ") + tool
         + (arguments.is("*") ? "" : ' ' + abbreviated(arguments.serialize(), 500));
}

std::string addressOf(const QUrl &url)
{
    return url
        .adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment | QUrl::StripTrailingSlash)
        .toString()
        .toStdString();
}

ApprovalRule ruleFor(const RuleScope &scope, const Question::Action &action)
{
    return {.connection = Wildcard::escaped(scope.connection),
            .agent = Wildcard::escaped(scope.agent),
            .tool = Wildcard::escaped(action.name),
            .arguments = action.arguments.isObject() ? exactPatternOf(action.arguments) : Json::object()};
}

Match matchOf(const ApprovalRule &rule, const RuleContext &context, const Question::Action &action)
{
    if (!rule.threadId.empty() && rule.threadId != context.threadId)
        return Match::No;
    if (rule.effect == Effect::Deny) {
        const Match tool = deniesTool(rule.tool, action.name);
        const bool isMeant = tool != Match::No && deniesName(rule.agent, context.scope.agent)
                          && deniesConnection(rule.connection, context.scope.connection);
        return isMeant ? std::min(tool, deniesValue(rule.arguments, action.arguments)) : Match::No;
    }
    const Match origin =
        std::min({allowsName(rule.tool, action.name), allowsName(rule.agent, context.scope.agent),
                  allowsText(rule.connection, context.scope.connection)});
    if (origin == Match::No)
        return origin;
    const bool isWhole = action.arguments.isObject() && !hasDoubledKey(action.arguments);
    return std::min(origin, isWhole ? allowsValue(rule.arguments, action.arguments) : Match::Doubtful);
}

Ruling rulingOn(const Question &question, size_t part, const RuleContext &context,
                std::span<const ApprovalRule> rules)
{
    if (question.kind != Question::Kind::Approval || part >= question.actions.size())
        return {};
    MatchingRule closest = closestRule(Effect::Deny, question.actions[part], context, rules);
    const bool denies = closest.rule != nullptr;
    if (!denies)
        closest = closestRule(Effect::Allow, question.actions[part], context, rules);
    if (!closest.rule)
        return {};
    if (const Offer offer = offerOf(question, part); !(denies ? offer.reject : offer.approve))
        closest.hindrance = "the agent does not offer that answer";
    const std::string rule = closest.rule->description();
    if (!closest.hindrance.empty())
        return {.note = "The rule “" + rule + "” does not decide this, because " + closest.hindrance + '.'};
    return {denies ? Choice{.kind = Choice::Kind::Reject, .reason = reasonOfDenial} : Choice(), rule};
}

Rulings rulingsOn(const std::vector<Question> &questions, const RuleContext &context,
                  std::span<const ApprovalRule> rules)
{
    Rulings rulings;
    for (const Question &question : questions) {
        std::vector<Choice> choices;
        for (size_t part = 0; part < partCountOf(question); ++part) {
            const Ruling ruling = rulingOn(question, part, context, rules);
            if (ruling.choice) {
                choices.push_back(*ruling.choice);
                rulings.rules.push_back(ruling.rule);
            } else if (rulings.note.empty()) {
                rulings.note = ruling.note;
            }
        }
        if (choices.size() < partCountOf(question))
            continue;
        if (const Result<Answer> answer = answerOf(question, choices))
            rulings.answers.push_back(*answer);
    }
    return rulings;
}

std::vector<Denial> denialsOf(const std::vector<Question> &questions, const RuleContext &context,
                              std::span<const ApprovalRule> rules)
{
    std::vector<Denial> denials;
    for (const Question &question : questions) {
        for (size_t part = 0; part < question.actions.size(); ++part)
            addDenial(denials, question, part, question.actions[part], context, rules);
    }
    return denials;
}

std::vector<Denial> denialsAgainst(const std::vector<Answer> &answers, const std::vector<Question> &questions,
                                   const RuleContext &context, std::span<const ApprovalRule> rules)
{
    std::vector<Denial> denials;
    for (const Question &question : questions) {
        const auto answer = std::ranges::find(answers, question.id, &Answer::questionId);
        const std::vector<Choice> choices =
            answer == answers.end() ? std::vector<Choice>() : choicesIn(question, *answer);
        for (size_t part = 0; part < std::min(choices.size(), question.actions.size()); ++part) {
            const Question::Action action = actionAfter(choices[part], question.actions[part]);
            if (letsGoAhead(question, choices[part]))
                addDenial(denials, question, part, action, context, rules);
        }
    }
    return denials;
}

} // namespace sightglass
