#include "core/approvals/convention.h"
#include "core/json/text.h"

#include <algorithm>

// Interrupts that follow no framework's pattern, and say at most what their response schema says.
namespace sightglass {
namespace {

const Json &schemaOf(const Json &interrupt)
{
    return interrupt["responseSchema"];
}

bool lists(const Json &array, std::string_view text)
{
    return std::ranges::any_of(array.items(), [&](const Json &item) { return item.is(text); });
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

/// Checks only what is sure to be refused: the type, the choices, and the members that must be there.
Result<Json> typedFor(const Json &schema, const Answer &answer)
{
    Json value = typedValueOf(answer);
    if (schema["type"].is("string") && !value.isString())
        value = answer.text;
    if (const auto choices = schema["enum"].items();
        !choices.empty() && std::ranges::find(choices, value) == choices.end())
        return Error{"The answer must be one of " + abbreviated(schema["enum"].serialize(), 200) + "."};
    if (schema["type"].is("boolean") && !value.isBool())
        return Error{"The answer must be true or false."};
    if (schema["type"].is("object") && !value.isObject())
        return Error{"The answer must be a JSON object with "
                     + abbreviated(schema["properties"].serialize(), 300) + "."};
    for (const Json &name : schema["required"].items()) {
        if (!value[name.string()].exists())
            return Error{"The answer lacks " + inQuotes(name.string()) + ", which the agent requires."};
    }
    return value;
}

Result<Json> flagPayload(const Question &question, const Answer &answer)
{
    const Json &schema = schemaOf(question.interrupt);
    const std::string_view noteName =
        schema.exists() ? firstProperty(schema, "string", {"reason", "message", "comment", "feedback"})
                        : "reason";
    // Words in place of a decision hold the action back and tell the agent why.
    if (answer.kind == Answer::Kind::Respond && (noteName.empty() || !typedValueOf(answer).isString()))
        return typedFor(schema, answer);
    Json payload =
        Json::object({{std::string(flagOf(question.interrupt)), answer.kind == Answer::Kind::Approve}});
    if (!noteName.empty() && (!answer.text.empty() || lists(schema["required"], noteName)))
        payload.set(noteName, answer.text);
    return typedFor(schema, {.text = payload.serialize()});
}

Answer::Kind verdictOfFlag(const Json &flag)
{
    if (!flag.isBool())
        return Answer::Kind::Respond;
    return flag.isTrue() ? Answer::Kind::Approve : Answer::Kind::Reject;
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
        [](const Json &payload) {
            const auto *name =
                std::ranges::find_if(flagNames, [&](auto each) { return payload[each].isBool(); });
            return verdictOfFlag(name == flagNames.end() ? payload : payload[*name]);
        },
};

const Convention freeForm = {
    .matches = [](const Json &) { return true; },
    .describe =
        [](Question &question) {
            describeGenerally(question);
            const Json &schema = schemaOf(question.interrupt);
            question.canApprove = question.canReject = !schema.exists() || schema["type"].is("boolean");
            if (!question.canApprove && !question.details.exists())
                question.details = Json::object({{"responseSchema", schema}});
        },
    .payload = [](const Question &question, const Answer &answer) -> Result<Json> {
        if (answer.kind == Answer::Kind::Respond)
            return typedFor(schemaOf(question.interrupt), answer);
        return Json(answer.kind == Answer::Kind::Approve);
    },
    .verdict = verdictOfFlag,
};

} // namespace sightglass
