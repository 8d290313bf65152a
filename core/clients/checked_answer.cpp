#include "core/clients/checked_answer.h"

#include "core/format_message.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {

Result<CheckedAnswer> checkAnswer(const std::vector<Question> &waiting, const Answer &answer, double now)
{
    const auto question = std::ranges::find(waiting, answer.questionId, &Question::id);
    if (question == waiting.end())
        return Error{formatMessage(QObject::tr("The agent is not waiting for an answer to %1."),
                                   inQuotes(answer.questionId))};
    if (question->hasExpired(now) && answer.kind != Answer::Kind::Dismiss)
        return Error{formatMessage(QObject::tr("This request has expired, so it can only be dismissed."))};
    const Result<Json> payload = payloadFor(*question, answer);
    if (!payload)
        return payload.error();
    return CheckedAnswer{*question, answer, *payload};
}

Result<std::vector<CheckedAnswer>> checkAnswers(const std::vector<Question> &waiting,
                                                const std::vector<Answer> &answers, double now)
{
    if (waiting.empty())
        return Error{formatMessage(QObject::tr("The agent is not waiting for an answer."))};
    for (const Question &question : waiting) {
        if (std::ranges::count(answers, question.id, &Answer::questionId) != 1)
            return Error{formatMessage(QObject::tr("The request %1 needs exactly one answer."),
                                       inQuotes(question.id))};
    }
    std::vector<CheckedAnswer> checked;
    for (const Answer &answer : answers) {
        Result<CheckedAnswer> each = checkAnswer(waiting, answer, now);
        if (!each)
            return each.error();
        checked.push_back(std::move(*each));
    }
    return checked;
}

} // namespace sightglass
