#pragma once

#include "core/approvals/question.h"

namespace sightglass {

/// Answers that wait for the rest, since an agent takes all those of one pause together.
class HeldAnswers
{
public:
    /// Takes the place of an earlier answer to the same question, unless it is not fit to be sent.
    Result<> hold(const std::vector<Question> &waiting, const Answer &answer, double now);
    /// Forgets each answer that is no longer fit to be sent.
    void prune(const std::vector<Question> &waiting, double now);
    bool covers(const std::vector<Question> &waiting) const;

    const std::vector<Answer> &all() const { return m_answers; }
    std::vector<Answer> take();

private:
    std::vector<Answer> m_answers;
};

} // namespace sightglass
