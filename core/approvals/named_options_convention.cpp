#include "core/approvals/convention.h"
#include "core/approvals/options.h"
#include "core/json/text.h"

#include <algorithm>

// The agent names each answer that it takes. The payload is the option that was chosen.
namespace sightglass {
namespace {

using extension::OptionKind;
using extension::QuestionOption;

bool offers(const Question &question, OptionKind kind)
{
    return std::ranges::count(namedOptionsOf(question.interrupt), kind, &QuestionOption::kind) > 0;
}

Result<Json> chosenOption(const Question &question, const Answer &answer)
{
    const std::vector<QuestionOption> options = namedOptionsOf(question.interrupt);
    const std::string id = typedValueOf(answer).toText();
    const auto found = std::ranges::find_if(options, [&](const QuestionOption &each) {
        if (answer.kind == Answer::Kind::Respond)
            return each.id == id;
        return each.kind == (answer.kind == Answer::Kind::Approve ? OptionKind::Approve : OptionKind::Reject);
    });
    if (found != options.end())
        return extension::valueOf(*found);
    std::string ids;
    for (const QuestionOption &each : options)
        ids += (ids.empty() ? "" : ", ") + inQuotes(each.id);
    return Error{"The answer must be one of " + ids + '.'};
}

Answer::Kind verdictOfOption(const Json &payload)
{
    const OptionKind kind = extension::fromValue<QuestionOption>(payload).kind;
    if (kind == OptionKind::Other)
        return Answer::Kind::Respond;
    return kind == OptionKind::Approve ? Answer::Kind::Approve : Answer::Kind::Reject;
}

} // namespace

const Convention namedOptions = {
    .matches = [](const Json &interrupt) { return !namedOptionsOf(interrupt).empty(); },
    .describe =
        [](Question &question) {
            if (const Json &action = question.interrupt["metadata"]["sightglass"]["action"];
                action.isObject())
                question.actions = {{action["name"].string(), action["arguments"]}};
            question.canApprove = offers(question, OptionKind::Approve);
            question.canReject = offers(question, OptionKind::Reject);
            question.kind = question.canApprove ? Question::Kind::Approval : Question::Kind::Input;
        },
    .payload = chosenOption,
    .verdict = verdictOfOption,
    .offer = [](const Question &question, size_t) -> Offer {
        return {.approve = question.canApprove,
                .reject = question.canReject,
                .respond = !optionsOf(question).empty()};
    },
    .compose = [](const Question &, std::span<const Choice> choices) { return choices.front().value; },
    .choiceIn = [](const Json &payload, size_t) -> Choice {
        const Answer::Kind verdict = verdictOfOption(payload);
        if (verdict == Answer::Kind::Respond)
            return {Choice::Kind::Respond, payload["id"]};
        return {verdict == Answer::Kind::Approve ? Choice::Kind::Approve : Choice::Kind::Reject};
    },
};

} // namespace sightglass
