#pragma once

#include "core/approvals/choice.h"
#include "core/regression/subject.h"

namespace sightglass {

/// A question of a recording, and what was said to it.
struct RecordedAnswer {
    Question question;
    std::vector<Subject> subjects;
    std::optional<Answer> answer; ///< Nothing if the conversation ended or went on without one.
    /// It was never asked, because an earlier answer had allowed its tool for good.
    bool isImplied = false;
};

/// The answer that gave an agent this payload.
Answer answerBehind(const Question &question, Answer::Kind verdict, const Json &payload);
/// Whether the payload is an option such as "Always allow", which goes beyond a plain yes or no.
bool isLasting(const Question &question, const Json &payload);

/// The answers of one turn. Each part of each is given once, and only to a request with the same Subject.
class RecordedAnswers
{
public:
    RecordedAnswers() = default;
    explicit RecordedAnswers(std::vector<RecordedAnswer> recorded);

    /// One for each question, or none if the recording too leaves them unanswered. If any has no counterpart,
    /// the error says so, and nothing may be sent.
    Result<std::vector<Answer>> take(const std::vector<Question> &questions, std::span<const Row> rows);
    /// What the recording was asked, and the agent has not asked again.
    std::vector<Subject> unasked() const;

private:
    struct Part {
        size_t recorded = 0;
        size_t position = 0; ///< Within its question.
    };

    const Subject &subjectOf(const Part &part) const;
    Result<Part> claim(const Subject &subject);
    Result<Answer> answerFrom(const std::vector<Part> &parts, const Question &question) const;

    std::vector<RecordedAnswer> m_recorded;
    std::vector<Part> m_unused;
};

} // namespace sightglass
