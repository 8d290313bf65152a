#pragma once

#include "core/approvals/question.h"

namespace sightglass {

/// An answer that is fit to be sent.
struct CheckedAnswer {
    Question question;
    Answer answer;
    Json payload; ///< Absent for a dismissal.
};

/// Refuses an answer to a question that is not waiting or has expired, or one that the agent could
/// not read. `now` is in Unix milliseconds.
Result<CheckedAnswer> checkAnswer(const std::vector<Question> &waiting, const Answer &answer, double now);

/// As checkAnswer, and there must be exactly one for each question.
Result<std::vector<CheckedAnswer>> checkAnswers(const std::vector<Question> &waiting,
                                                const std::vector<Answer> &answers, double now);

} // namespace sightglass
