#include "core/approvals/breakpoint.h"

#include "core/approvals/convention.h"

#include <algorithm>

namespace sightglass {
namespace {

const Json &placeOfBreakpoint(const Json &interrupt)
{
    return interrupt["metadata"]["sightglass"]["breakpoint"];
}

Json resumption(bool steps, const Json &edit)
{
    return Json::object({{"action", steps ? "step" : "continue"}, {"edit", edit.size() > 0 ? edit : Json()}});
}

Result<Json> resumptionFor(const Question &, const Answer &answer)
{
    const Json typed = Json::parseOrAbsent(answer.text);
    if (answer.kind != Answer::Kind::Respond)
        return resumption(answer.kind == Answer::Kind::Step, typed);
    const Json &action = typed["action"];
    if ((!action.is("continue") && !action.is("step")) || typed.size() != (typed["edit"].isArray() ? 2U : 1U))
        return Error{"At a breakpoint the answer is continue or step, or with a JSON Patch to the state "
                     R"({"action": "continue", "edit": […]}.)"};
    return resumption(action.is("step"), typed["edit"]);
}

} // namespace

Json breakpointInterrupt(const std::string &checkpoint, const Json &next, const Json &calls)
{
    // A step that runs for each item of a list is due once for each.
    Json steps = Json::array();
    std::string names;
    for (const Json &step : next.items()) {
        if (std::ranges::find(steps.items(), step) != steps.items().end())
            continue;
        steps.append(step);
        names += (names.empty() ? " before " : ", ") + step.toText();
    }
    const Json place = Json::object({{"next", steps}, {"calls", calls.size() > 0 ? calls : Json()}});
    return Json::object(
        {{"id", checkpoint.empty() ? std::string(mintedIdPrefix) + "breakpoint" : checkpoint},
         {"reason", "sightglass:breakpoint"},
         {"message", "Paused at a breakpoint" + names + '.'},
         {"metadata", Json::object({{"sightglass", Json::object({{"breakpoint", place}})}})}});
}

bool isBreakpoint(const Json &interrupt)
{
    return placeOfBreakpoint(interrupt).isObject();
}

const Question *breakpointAmong(const std::vector<Question> &questions)
{
    const auto found = std::ranges::find(questions, Question::Kind::Breakpoint, &Question::kind);
    return found == questions.end() ? nullptr : &*found;
}

std::string checkpointAt(const Question &breakpoint)
{
    return breakpoint.id.starts_with(mintedIdPrefix) ? "" : breakpoint.id;
}

bool isDueAt(const Question &breakpoint, std::string_view step)
{
    return std::ranges::any_of(placeOfBreakpoint(breakpoint.interrupt)["next"].items(),
                               [step](const Json &due) { return due.is(step); });
}

const Convention atBreakpoint = {
    .matches = isBreakpoint,
    .describe =
        [](Question &question) {
            question.kind = Question::Kind::Breakpoint;
            question.canApprove = question.canReject = false;
            question.isOptional = true;
            if (const Json &calls = placeOfBreakpoint(question.interrupt)["calls"]; calls.exists())
                question.details = Json::object({{"calls", calls}});
        },
    .payload = resumptionFor,
    .verdict =
        [](const Json &payload) {
            return payload["action"].is("step") ? Answer::Kind::Step : Answer::Kind::Continue;
        },
    .offer = [](const Question &, size_t) { return Offer{.goOn = true}; },
    .compose =
        [](const Question &, std::span<const Choice> choices) {
            return resumption(choices.front().kind == Choice::Kind::Step, choices.front().value);
        },
    .choiceIn = [](const Json &payload, size_t) -> Choice {
        return {payload["action"].is("step") ? Choice::Kind::Step : Choice::Kind::Continue, payload["edit"]};
    },
};

} // namespace sightglass
