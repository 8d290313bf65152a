#include "core/approvals/choice.h"

#include "core/approvals/convention.h"

#include <algorithm>

namespace sightglass {
namespace {

Result<> checkChoice(const Choice &choice, const Offer &offer)
{
    const auto onlyIf = [](bool isOffered, const std::string &what) {
        return isOffered ? Result<>() : Error{"The agent does not allow this request to be " + what + '.'};
    };
    switch (choice.kind) {
    case Choice::Kind::Approve:
        return onlyIf(offer.approve, "approved as it is");
    case Choice::Kind::Reject:
        return onlyIf(offer.reject, "rejected");
    case Choice::Kind::Edit:
        if (offer.edit && !choice.value.isObject())
            return Error{"The arguments must be a JSON object."};
        return offer.edit ? offer.arguments.check(choice.value) : onlyIf(false, "edited");
    case Choice::Kind::Respond:
        if (offer.respond && !choice.value.exists())
            return Error{"The answer is empty."};
        return offer.respond ? offer.response.check(choice.value) : onlyIf(false, "answered in words");
    case Choice::Kind::Continue:
    case Choice::Kind::Step:
        return onlyIf(offer.goOn, "passed without an answer");
    case Choice::Kind::Dismiss:
        break;
    }
    return {};
}

Answer wordedAnswer(const Question &question, std::span<const Choice> choices)
{
    const Choice &first = choices.front();
    const bool areAlike = std::ranges::count(choices, first) == std::ssize(choices);
    if (first.kind == Choice::Kind::Dismiss)
        return {question.id, Answer::Kind::Dismiss};
    if (areAlike && first.kind == Choice::Kind::Approve)
        return {question.id, Answer::Kind::Approve};
    if (areAlike && first.kind == Choice::Kind::Reject)
        return {question.id, Answer::Kind::Reject, first.reason};
    return {question.id, Answer::Kind::Respond,
            conventionOf(question.interrupt).compose(question, choices).serialize()};
}

} // namespace

Question::Action actionAfter(const Choice &choice, Question::Action asked)
{
    if (choice.kind == Choice::Kind::Edit)
        asked.arguments = choice.value;
    if (!choice.tool.empty())
        asked.name = choice.tool;
    return asked;
}

size_t partCountOf(const Question &question)
{
    return std::max<size_t>(1, question.actions.size());
}

Offer offerOf(const Question &question, size_t part)
{
    if (question.kind == Question::Kind::ToolResult)
        return {.reject = true, .respond = true, .takesReason = true, .response = textSchema()};
    return conventionOf(question.interrupt).offer(question, part);
}

Result<Answer> answerOf(const Question &question, std::span<const Choice> choices)
{
    Q_ASSERT(choices.size() == partCountOf(question));
    for (size_t part = 0; part < choices.size(); ++part) {
        if (const Result<> allowed = checkChoice(choices[part], offerOf(question, part)); !allowed)
            return allowed.error();
    }
    const Answer answer = wordedAnswer(question, choices);
    const Result<Json> payload = payloadFor(question, answer);
    return payload ? Result(answer) : payload.error();
}

std::vector<Choice> choicesIn(const Question &question, const Json &payload)
{
    std::vector<Choice> choices(partCountOf(question), {Choice::Kind::Dismiss});
    for (size_t part = 0; payload.exists() && part < choices.size(); ++part) {
        choices[part] = conventionOf(question.interrupt).choiceIn(payload, part);
        if (part < question.actions.size() && choices[part].tool == question.actions[part].name)
            choices[part].tool.clear();
    }
    return choices;
}

std::vector<Choice> choicesIn(const Question &question, const Answer &answer)
{
    const Result<Json> payload = payloadFor(question, answer);
    if (!payload)
        return {};
    std::vector<Choice> choices = choicesIn(question, *payload);
    if (answer.kind == Answer::Kind::Approve)
        std::ranges::fill(choices, Choice());
    else if (answer.kind == Answer::Kind::Reject)
        std::ranges::fill(choices, Choice{.kind = Choice::Kind::Reject, .reason = answer.text});
    else if (question.kind == Question::Kind::ToolResult && payload->exists())
        choices.front() = {Choice::Kind::Respond, typedValueOf(answer).toText()};
    return choices;
}

} // namespace sightglass
