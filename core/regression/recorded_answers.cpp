#include "core/regression/recorded_answers.h"

#include "core/approvals/options.h"
#include "core/format_message.h"

#include <algorithm>

namespace sightglass {
namespace {

/// Text that would be read as a JSON string keeps its quotation marks by getting another pair.
Answer resultBehind(Answer::Kind verdict, const std::string &result)
{
    const Json parsed = Json::parseOrAbsent(result);
    if (verdict == Answer::Kind::Reject && parsed.size() == 1 && parsed["error"].isString())
        return {.kind = verdict, .text = parsed["error"].string()};
    return {.kind = verdict, .text = parsed.isString() ? Json(result).serialize() : result};
}

/// Two questions that name no call look alike, and each may be about either of the calls that are open.
bool isAmbiguous(const Subject &subject, const std::vector<Subject> &pause)
{
    return subject.openCalls.size() > 1 && std::ranges::count(pause, subject) > 1;
}

} // namespace

Answer answerBehind(const Question &question, Answer::Kind verdict, const Json &payload)
{
    if (verdict == Answer::Kind::Dismiss)
        return {.kind = verdict};
    if (question.kind == Question::Kind::ToolResult)
        return resultBehind(verdict, payload.toText());
    // An option that lasts would also decide requests that the recording never saw, so its plain kind goes.
    if (!namedOptionsOf(question.interrupt).empty())
        return {.kind = verdict, .text = verdict == Answer::Kind::Respond ? payload["id"].serialize() : ""};
    // A protocol that carries only objects has wrapped any other value in one.
    const Json &type = question.interrupt["responseSchema"]["type"];
    const bool isWrapped = type.isString() && !type.is("object") && payload.members().size() == 1;
    return {.text = (isWrapped ? payload.members().front().value : payload).serialize()};
}

bool isLasting(const Question &question, const Json &payload)
{
    if (namedOptionsOf(question.interrupt).empty() || !payload.exists())
        return false;
    const Answer::Kind verdict = verdictOf(question, payload);
    // An agent that offers no plain yes to a call has only those that last.
    if (verdict == Answer::Kind::Respond)
        return !question.actions.empty() && question.canReject && !question.canApprove;
    const Result<Json> plain = payloadFor(question, {.kind = verdict});
    return plain && (*plain)["id"] != payload["id"];
}

RecordedAnswers::RecordedAnswers(std::vector<RecordedAnswer> recorded)
    : m_recorded(std::move(recorded))
{
    for (size_t index = 0; index < m_recorded.size(); ++index) {
        for (size_t position = 0; position < m_recorded[index].subjects.size(); ++position)
            m_unused.push_back({index, position});
    }
}

Result<std::vector<Answer>> RecordedAnswers::take(const std::vector<Question> &questions,
                                                  std::span<const Row> rows)
{
    std::vector<Subject> pause;
    for (const Question &question : questions)
        std::ranges::move(subjectsOf(question, rows), std::back_inserter(pause));
    std::vector<Part> parts;
    for (const Subject &subject : pause) {
        const Result<Part> part = claim(subject);
        if (!part)
            return part.error();
        parts.push_back(*part);
    }
    if (std::ranges::any_of(parts, [this](const Part &part) { return !m_recorded[part.recorded].answer; }))
        return std::vector<Answer>();

    std::vector<Answer> answers;
    auto next = parts.begin();
    for (const Question &question : questions) {
        const auto first = std::exchange(next, next + std::ptrdiff_t(partCountOf(question)));
        const Result<Answer> answer = answerFrom({first, next}, question);
        if (!answer)
            return Error{formatMessage(QObject::tr("The recorded answer does not fit the request %1, so "
                                                   "nothing was sent. %2"),
                                       subjectOf(*first).description(), answer.error().message)};
        if (isAmbiguous(subjectOf(*first), pause) && std::ranges::any_of(parts, [&](const Part &other) {
                return subjectOf(other) == subjectOf(*first)
                    && m_recorded[other.recorded].answer->text != m_recorded[first->recorded].answer->text;
            }))
            return Error{formatMessage(QObject::tr("Several requests read %1 and had different answers. They "
                                                   "cannot be told apart, so nothing was sent."),
                                       subjectOf(*first).description())};
        answers.push_back(*answer);
    }
    return answers;
}

std::vector<Subject> RecordedAnswers::unasked() const
{
    std::vector<Subject> subjects;
    for (const Part &part : m_unused) {
        if (!m_recorded[part.recorded].isImplied)
            subjects.push_back(subjectOf(part));
    }
    return subjects;
}

const Subject &RecordedAnswers::subjectOf(const Part &part) const
{
    return m_recorded[part.recorded].subjects[part.position];
}

Result<RecordedAnswers::Part> RecordedAnswers::claim(const Subject &subject)
{
    const auto found =
        std::ranges::find_if(m_unused, [&](const Part &part) { return subjectOf(part) == subject; });
    if (found != m_unused.end()) {
        const Part part = *found;
        m_unused.erase(found);
        return part;
    }
    std::string sentence = formatMessage(
        QObject::tr("The recording has no answer to this request, so none was sent:\n  asked:    %1"),
        subject.description());
    for (const Subject &other : unasked())
        sentence += formatMessage(QObject::tr("\n  recorded: %1"), other.description());
    return Error{sentence};
}

Result<Answer> RecordedAnswers::answerFrom(const std::vector<Part> &parts, const Question &question) const
{
    std::vector<Choice> choices;
    for (const Part &part : parts) {
        const RecordedAnswer &recorded = m_recorded[part.recorded];
        const std::vector<Choice> made =
            recorded.isImplied ? std::vector{Choice()} : choicesIn(recorded.question, *recorded.answer);
        if (made.empty())
            return payloadFor(recorded.question, *recorded.answer).error();
        choices.push_back(made[part.position]);
    }
    // The very words go again if they still mean the same, since a choice does not keep all of them.
    Answer same = *m_recorded[parts.front().recorded].answer;
    same.questionId = question.id;
    Result<Answer> answer = choicesIn(question, same) == choices ? Result(same) : answerOf(question, choices);
    if (const Result<Json> payload = answer ? payloadFor(question, *answer) : answer.error();
        payload && isLasting(question, *payload))
        return Error{formatMessage(QObject::tr("It would also decide later requests."))};
    return answer;
}

} // namespace sightglass
