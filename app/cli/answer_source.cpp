#include "app/cli/answer_source.h"

#include "app/cli/terminal.h"
#include "core/approvals/visible_text.h"
#include "core/journal/clock.h"
#include "core/transcript/doubtful_calls.h"

namespace sightglass {

AnswerSource::AnswerSource(std::vector<Answer> given, std::vector<ApprovalRule> rules, RuleScope scope)
    : m_given(std::move(given))
    , m_rules(std::move(rules))
    , m_scope(std::move(scope))
{
    for (ApprovalRule &rule : m_rules)
        rule.savedAt = currentTime();
}

std::vector<Answer> AnswerSource::take(const Summary &summary, const std::vector<Row> &rows, Origin origin)
{
    const std::vector<Question> &questions = summary.questions;
    const RuleContext context{.scope = m_scope,
                              .threadId = summary.threadId,
                              .isOwnRun = origin == Origin::OwnMessage,
                              .askedAt = origin == Origin::Earlier ? 0 : currentTime(),
                              .now = currentTime()};
    Rulings rulings = rulingsOn(questions, context, m_rules);
    if (!rulings.note.empty())
        complain(visibleText(rulings.note).toStdString());
    if (!rulings.answers.empty() && hasDoubtfulCall(questions, rows)) {
        complain("No rule decides this request, because its arguments came incomplete, had a key twice or "
                 "had to be repaired.");
        rulings = {};
    } else if (rulings.answers.size() == questions.size()) {
        if (const Result<> admitted = m_loopGuard.admit(questions); !admitted) {
            complain(admitted.error().message);
            rulings = {};
        }
    }
    if (questions.size() - rulings.answers.size() > unusedCount())
        return {};
    if (rulings.answers.size() < questions.size())
        m_loopGuard = {};

    std::vector<Answer> answers;
    std::vector<std::string> used;
    for (const Question &question : questions) {
        const auto ruled = std::ranges::find(rulings.answers, question.id, &Answer::questionId);
        if (ruled != rulings.answers.end()) {
            answers.push_back(*ruled);
            std::ranges::copy(rulingsOn({question}, context, m_rules).rules, std::back_inserter(used));
        } else if (const Result<Answer> given = withDenials(question, m_given[m_next++], context, used)) {
            answers.push_back(*given);
        } else {
            complain(visibleText(given.error().message).toStdString());
            return {};
        }
    }
    for (const std::string &rule : used)
        complain("Decided by a rule: " + visibleText(rule).toStdString());
    return answers;
}

// One answer can cover several calls, and must not carry a denied one through with the others.
Result<Answer> AnswerSource::withDenials(const Question &question, Answer given, const RuleContext &context,
                                         std::vector<std::string> &used) const
{
    given.questionId = question.id;
    const std::vector<Denial> denials = denialsAgainst({given}, {question}, context, m_rules);
    if (denials.empty())
        return given;
    std::vector<Choice> choices = choicesIn(question, given);
    for (const Denial &denial : denials) {
        choices[denial.part] = {.kind = Choice::Kind::Reject, .reason = reasonOfDenial};
        used.push_back(denial.rule);
    }
    const Result<Answer> mixed = answerOf(question, choices);
    return mixed ? mixed
                 : Error{"No answer was sent, because of the rule “" + denials.front().rule + "”. "
                         + mixed.error().message};
}

} // namespace sightglass
