#include "core/threads/held_answers.h"

#include "core/clients/checked_answer.h"

#include <algorithm>
#include <utility>

namespace sightglass {

Result<> HeldAnswers::hold(const std::vector<Question> &waiting, const Answer &answer, double now)
{
    if (const auto checked = checkAnswer(waiting, answer, now); !checked)
        return checked.error();
    prune(waiting, now);
    std::erase_if(m_answers, [&](const Answer &held) { return held.questionId == answer.questionId; });
    m_answers.push_back(answer);
    return {};
}

void HeldAnswers::prune(const std::vector<Question> &waiting, double now)
{
    std::erase_if(m_answers, [&](const Answer &held) { return !checkAnswer(waiting, held, now); });
}

bool HeldAnswers::covers(const std::vector<Question> &waiting) const
{
    return !waiting.empty() && std::ranges::all_of(waiting, [this](const Question &question) {
        return std::ranges::find(m_answers, question.id, &Answer::questionId) != m_answers.end();
    });
}

std::vector<Answer> HeldAnswers::take()
{
    return std::exchange(m_answers, {});
}

} // namespace sightglass
