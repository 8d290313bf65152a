#include "app/cli/answer_source.h"

#include "app/cli/terminal.h"
#include "core/approvals/visible_text.h"
#include "core/transcript/doubtful_calls.h"

namespace sightglass {

AnswerSource::AnswerSource(std::vector<Answer> given, std::vector<ApprovalRule> rules, RuleScope scope)
    : m_given(std::move(given))
    , m_rules(std::move(rules))
    , m_scope(std::move(scope))
{
}

std::vector<Answer> AnswerSource::take(const std::vector<Question> &questions, const std::vector<Row> &rows)
{
    Rulings rulings = rulingsOn(questions, m_scope, m_rules);
    if (!rulings.answers.empty() && hasDoubtfulCall(questions, rows)) {
        complain(
            "No rule decides this request, because its arguments came incomplete or had to be repaired.");
        rulings = {};
    } else if (rulings.answers.size() == questions.size() && m_rulingsInARow >= mostRulingsInARow) {
        complain("Rules have answered " + std::to_string(mostRulingsInARow)
                 + " times in a row. The agent may be in a loop, so they leave this request alone.");
        rulings = {};
    }
    if (questions.size() - rulings.answers.size() > unusedCount())
        return {};
    m_rulingsInARow = rulings.answers.size() == questions.size() ? m_rulingsInARow + 1 : 0;

    std::vector<Answer> answers;
    std::vector<std::string> used;
    for (const Question &question : questions) {
        const auto ruled = std::ranges::find(rulings.answers, question.id, &Answer::questionId);
        if (ruled == rulings.answers.end()) {
            answers.push_back(withDenials(question, m_given[m_next++], used));
        } else {
            answers.push_back(*ruled);
            std::ranges::copy(rulingsOn({question}, m_scope, m_rules).rules, std::back_inserter(used));
        }
    }
    for (const std::string &rule : used)
        complain("Decided by a rule: " + visibleText(rule).toStdString());
    return answers;
}

// One answer can cover several calls, and must not carry a denied one through with the others.
Answer AnswerSource::withDenials(const Question &question, Answer given, std::vector<std::string> &used) const
{
    given.questionId = question.id;
    std::vector<Choice> choices = choicesIn(question, given);
    const size_t usedBefore = used.size();
    for (size_t part = 0; part < choices.size(); ++part) {
        const std::optional<Ruling> ruling = rulingOn(question, part, m_scope, m_rules);
        if (ruling && ruling->choice.kind == Choice::Kind::Reject) {
            choices[part] = ruling->choice;
            used.push_back(ruling->rule);
        }
    }
    if (used.size() == usedBefore)
        return given;
    const Result<Answer> mixed = answerOf(question, choices);
    return mixed ? *mixed : Answer{question.id, Answer::Kind::Reject};
}

} // namespace sightglass
