#include "core/approvals/rule.h"

#include "core/approvals/visible_text.h"
#include "core/json/text.h"

#include <QUrl>

#include <algorithm>

namespace sightglass {
namespace {

using Effect = ApprovalRule::Effect;

std::string escaped(std::string_view text)
{
    std::string pattern;
    for (const char character : text) {
        if (character == '*' || character == '\\')
            pattern += '\\';
        pattern += character;
    }
    return pattern;
}

/// The texts between the stars.
std::vector<std::string> piecesOf(std::string_view pattern)
{
    std::vector<std::string> pieces(1);
    for (size_t at = 0; at < pattern.size(); ++at) {
        const bool isEscape = pattern[at] == '\\' && at + 1 < pattern.size()
                           && (pattern[at + 1] == '*' || pattern[at + 1] == '\\');
        if (pattern[at] == '*')
            pieces.emplace_back();
        else
            pieces.back() += pattern[isEscape ? ++at : at];
    }
    return pieces;
}

bool matchesText(std::string_view pattern, std::string_view text)
{
    const std::vector<std::string> pieces = piecesOf(pattern);
    if (pieces.size() == 1 || !text.starts_with(pieces.front()))
        return text == pieces.front();
    text.remove_prefix(pieces.front().size());
    for (const std::string &piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
        const size_t found = text.find(piece);
        if (found == std::string_view::npos)
            return false;
        text.remove_prefix(found + piece.size());
    }
    return text.ends_with(pieces.back());
}

/// Whoever allows "reports/*" does not mean "reports/../keys".
bool couldEscapeAPattern(std::string text)
{
    std::ranges::replace(text, '\\', '/');
    return ('/' + text + '/').find("/../") != std::string::npos || hasHiddenCharacters(text);
}

/// Where a pattern leaves doubt, it does not allow, and it does deny.
bool matchesValue(const Json &pattern, const Json &value, Effect effect)
{
    const bool allows = effect == Effect::Allow;
    if (pattern.is("*"))
        return true;
    if (pattern.isString() && value.isString()) {
        if (allows && piecesOf(pattern.string()).size() > 1 && couldEscapeAPattern(value.string()))
            return false;
        return matchesText(pattern.string(), value.string());
    }
    if (pattern.isObject() && value.isObject()) {
        const auto isMet = [&](const Json::Member &each) {
            return each.key == "*" || matchesValue(each.value, value[each.key], effect);
        };
        const auto isForeseen = [&](const Json::Member &each) {
            return pattern[each.key].exists() || matchesValue(pattern["*"], each.value, effect);
        };
        return std::ranges::all_of(pattern.members(), isMet)
            && (!allows || std::ranges::all_of(value.members(), isForeseen));
    }
    if (pattern.isArray() && value.isArray()) {
        return std::ranges::equal(pattern.items(), value.items(), [&](const Json &wanted, const Json &item) {
            return matchesValue(wanted, item, effect);
        });
    }
    if (!allows && value.isArray())
        return std::ranges::any_of(value.items(),
                                   [&](const Json &item) { return matchesValue(pattern, item, effect); });
    // Long ids that differ can be one and the same double.
    constexpr size_t exactDigits = 15;
    return allows && value.digits().size() > exactDigits ? pattern.digits() == value.digits()
                                                         : pattern == value;
}

Json exactPatternOf(const Json &value)
{
    Json pattern = value.isString() ? escaped(value.string()) : value;
    for (const auto &[key, member] : value.members())
        pattern.set(key, exactPatternOf(member));
    for (size_t index = 0; index < value.items().size(); ++index)
        pattern.editItems()[index] = exactPatternOf(value.at(index));
    return pattern;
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
    return {.connection = escaped(scope.connection),
            .agent = escaped(scope.agent),
            .tool = escaped(action.name),
            .arguments = exactPatternOf(action.arguments)};
}

bool matches(const ApprovalRule &rule, const RuleScope &scope, const Question::Action &action)
{
    return action.arguments.isObject() && matchesText(rule.connection, scope.connection)
        && matchesText(rule.agent, scope.agent) && matchesText(rule.tool, action.name)
        && matchesValue(rule.arguments, action.arguments, rule.effect);
}

std::optional<Ruling> rulingOn(const Question &question, size_t part, const RuleScope &scope,
                               std::span<const ApprovalRule> rules)
{
    if (question.kind != Question::Kind::Approval || part >= question.actions.size())
        return {};
    const auto firstThat = [&](Effect effect) {
        return std::ranges::find_if(rules, [&](const ApprovalRule &rule) {
            return rule.isEnabled && rule.effect == effect && matches(rule, scope, question.actions[part]);
        });
    };
    const Offer offer = offerOf(question, part);
    if (const auto denying = firstThat(Effect::Deny); denying != rules.end()) {
        const Choice refusal{.kind = Choice::Kind::Reject, .reason = "A rule does not allow this call."};
        return offer.reject ? std::optional(Ruling{refusal, denying->description()}) : std::nullopt;
    }
    const auto allowing = firstThat(Effect::Allow);
    return allowing != rules.end() && offer.approve ? std::optional(Ruling{{}, allowing->description()})
                                                    : std::nullopt;
}

Rulings rulingsOn(const std::vector<Question> &questions, const RuleScope &scope,
                  std::span<const ApprovalRule> rules)
{
    Rulings rulings;
    for (const Question &question : questions) {
        std::vector<Choice> choices;
        for (size_t part = 0; part < partCountOf(question); ++part) {
            if (const std::optional<Ruling> ruling = rulingOn(question, part, scope, rules)) {
                choices.push_back(ruling->choice);
                rulings.rules.push_back(ruling->rule);
            }
        }
        if (choices.size() < partCountOf(question))
            continue;
        if (const Result<Answer> answer = answerOf(question, choices))
            rulings.answers.push_back(*answer);
    }
    return rulings;
}

} // namespace sightglass
