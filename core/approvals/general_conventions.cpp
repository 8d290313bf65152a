#include "core/approvals/convention.h"
#include "core/approvals/options.h"
#include "core/events/extension_events.h"

#include <algorithm>

// Interrupts that follow no framework's pattern, and say at most what their response schema says.
namespace sightglass {
namespace {

const Json &schemaOf(const Json &interrupt)
{
    return interrupt["responseSchema"];
}

std::string_view firstProperty(const Json &schema, std::string_view type,
                               std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (schema["properties"][name]["type"].is(type))
            return name;
    }
    return {};
}

const std::initializer_list<std::string_view> flagNames = {"approved", "approve", "confirmed", "confirm",
                                                           "accepted"};

const std::initializer_list<std::string_view> noteNames = {"reason", "message", "comment", "feedback"};

std::string_view flagOf(const Json &interrupt)
{
    const Json &schema = schemaOf(interrupt);
    if (schema.exists())
        return firstProperty(schema, "boolean", flagNames);
    // With no schema, a pause on a tool call takes the shape of the specification's example.
    return interrupt["toolCallId"].exists() && !pausedValueOf(interrupt).exists() ? "approved" : "";
}

void describeGenerally(Question &question)
{
    const Json &value = pausedValueOf(question.interrupt);
    Json rest = value;
    if (value.isString()) {
        question.prompt = question.prompt.empty() ? value.string() : question.prompt;
        rest = {};
    }
    for (const std::string_view key : {"message", "question", "prompt"}) {
        if (value[key].isString() && (question.prompt.empty() || value[key].is(question.prompt))) {
            question.prompt = rest.take(key).string();
            break;
        }
    }
    if (rest.hasValue() && (!rest.isObject() || rest.size() > 0))
        question.details = rest;
}

Result<Json> typedFor(const Json &schema, const Answer &answer)
{
    Json value = typedValueOf(answer);
    if (schema["type"].is("string") && !value.isString())
        value = answer.text;
    const Result<> fits = JsonSchema(schema).check(value);
    return fits ? Result(value) : fits.error();
}

std::string_view noteOf(const Json &schema)
{
    return schema.exists() ? firstProperty(schema, "string", noteNames) : "reason";
}

Result<Json> flagPayload(const Question &question, const Answer &answer)
{
    const Json &schema = schemaOf(question.interrupt);
    const std::string_view noteName = noteOf(schema);
    // Words in place of a decision hold the action back and tell the agent why.
    if (answer.kind == Answer::Kind::Respond && (noteName.empty() || !typedValueOf(answer).isString()))
        return typedFor(schema, answer);
    Json payload =
        Json::object({{std::string(flagOf(question.interrupt)), answer.kind == Answer::Kind::Approve}});
    if (!noteName.empty() && (!answer.text.empty() || JsonSchema(schema).isRequired(noteName)))
        payload.set(noteName, answer.text);
    // To approve is to approve what the agent proposed, which its tool expects back.
    if (answer.kind == Answer::Kind::Approve)
        payload.set("payload", schema["properties"]["payload"]["default"]);
    return typedFor(schema, {.text = payload.serialize()});
}

Answer::Kind verdictOfFlag(const Json &flag)
{
    if (!flag.isBool())
        return Answer::Kind::Respond;
    return flag.isTrue() ? Answer::Kind::Approve : Answer::Kind::Reject;
}

Offer flagOffer(const Question &question, size_t)
{
    const JsonSchema schema(schemaOf(question.interrupt));
    const std::string_view note = noteOf(schema.json());
    // By the specification, this member is how an agent says that it honours an edit.
    const JsonSchema edited = schema.property("editedArgs");
    const bool asksForMore = schema["properties"].size() > 1U + !note.empty() + edited.exists();
    return {.approve = true,
            .edit = edited.exists() && !question.actions.empty(),
            .reject = true,
            .respond = asksForMore,
            .takesReason = !note.empty(),
            .arguments = edited,
            .response = schema};
}

Json composeFlag(const Question &question, std::span<const Choice> choices)
{
    if (choices.front().kind != Choice::Kind::Edit)
        return choices.front().value;
    return Json::object(
        {{std::string(flagOf(question.interrupt)), true}, {"editedArgs", choices.front().value}});
}

Json firstMember(const Json &payload, std::initializer_list<std::string_view> names, Json::Type type)
{
    const auto name = std::ranges::find_if(names, [&](auto each) { return payload[each].type() == type; });
    return name == names.end() ? payload : payload[*name];
}

Choice choiceOfFlag(const Json &payload, size_t)
{
    const Json flag = firstMember(payload, flagNames, Json::Type::Bool);
    const Json note = firstMember(payload, noteNames, Json::Type::String);
    if (flag.isTrue() && payload["editedArgs"].isObject())
        return {Choice::Kind::Edit, payload["editedArgs"]};
    if (!flag.isBool() || payload.size() > 1U + note.isString())
        return {Choice::Kind::Respond, payload};
    return flag.isTrue() ? Choice() : Choice{.kind = Choice::Kind::Reject, .reason = note.string()};
}

Answer::Kind verdictOfWord(const Json &payload)
{
    return payload.is("yes") ? Answer::Kind::Approve
         : payload.is("no")  ? Answer::Kind::Reject
                             : Answer::Kind::Respond;
}

Offer freeOffer(const Question &question, size_t)
{
    return {.approve = question.canApprove,
            .reject = question.canReject,
            .respond = true,
            .response = JsonSchema(schemaOf(question.interrupt))};
}

Json composeFreely(const Question &, std::span<const Choice> choices)
{
    return choices.front().value;
}

Choice plainChoice(Answer::Kind verdict, const Json &payload)
{
    if (verdict == Answer::Kind::Respond)
        return {Choice::Kind::Respond, payload};
    return {verdict == Answer::Kind::Approve ? Choice::Kind::Approve : Choice::Kind::Reject};
}

} // namespace

const Convention approvedFlag = {
    .matches = [](const Json &interrupt) { return !flagOf(interrupt).empty(); },
    .describe =
        [](Question &question) {
            describeGenerally(question);
            question.kind = Question::Kind::Approval;
        },
    .payload = flagPayload,
    .verdict =
        [](const Json &payload) { return verdictOfFlag(firstMember(payload, flagNames, Json::Type::Bool)); },
    .offer = flagOffer,
    .compose = composeFlag,
    .choiceIn = choiceOfFlag,
};

const Convention yesOrNo = {
    .matches =
        [](const Json &interrupt) {
            return extension::hasMark(interrupt["metadata"], extension::Mark::WantsWords);
        },
    .describe = describeGenerally,
    .payload = [](const Question &, const Answer &answer) -> Result<Json> {
        if (answer.kind == Answer::Kind::Respond)
            return typedValueOf(answer);
        return Json(answer.kind == Answer::Kind::Approve ? "yes" : "no");
    },
    .verdict = verdictOfWord,
    .offer = freeOffer,
    .compose = composeFreely,
    .choiceIn = [](const Json &payload, size_t) { return plainChoice(verdictOfWord(payload), payload); },
};

const Convention freeForm = {
    .matches = [](const Json &) { return true; },
    .describe =
        [](Question &question) {
            describeGenerally(question);
            const Json &schema = schemaOf(question.interrupt);
            // An agent that lists its answers would not know what to make of true or false.
            question.canApprove = question.canReject =
                schema.exists() ? schema["type"].is("boolean") : optionsOf(question).empty();
            if (schema.exists() && !question.canApprove && !question.details.exists())
                question.details = Json::object({{"responseSchema", schema}});
        },
    .payload = [](const Question &question, const Answer &answer) -> Result<Json> {
        if (answer.kind == Answer::Kind::Respond)
            return typedFor(schemaOf(question.interrupt), answer);
        return Json(answer.kind == Answer::Kind::Approve);
    },
    .verdict = verdictOfFlag,
    .offer = freeOffer,
    .compose = composeFreely,
    .choiceIn = [](const Json &payload, size_t) { return plainChoice(verdictOfFlag(payload), payload); },
};

} // namespace sightglass
