#include "core/approvals/convention.h"
#include "core/json/text.h"

#include <algorithm>

// LangChain's human-in-the-loop middleware, which asks about all the calls of a step at once or about
// each alone. It saves a malformed batch of decisions and then fails on it at every retry, so typed
// decisions are checked here in full.
namespace sightglass {
namespace {

using Allowed = std::vector<std::string>;

/// Python spells members in snake_case, and JavaScript in camelCase.
const Json &either(const Json &object, std::string_view one, std::string_view other)
{
    return object[one].exists() ? object[one] : object[other];
}

std::span<const Json> requestsOf(const Json &interrupt)
{
    return either(pausedValueOf(interrupt), "actionRequests", "action_requests").items();
}

Question::Action actionOf(const Json &request)
{
    const std::string &name = request["name"].string();
    // The middleware's own description ends by repeating the call, which is shown anyway.
    const std::string &description = request["description"].string();
    const size_t repetition = description.find("\n\nTool: " + name + "\nArgs: ");
    return {name, either(request, "args", "arguments"), description.substr(0, repetition)};
}

Json configOf(const Json &interrupt, const std::string &action)
{
    for (const Json &config : either(pausedValueOf(interrupt), "reviewConfigs", "review_configs").items()) {
        if (either(config, "actionName", "action_name").is(action))
            return config;
    }
    return {};
}

Allowed allowedInBatch(const Json &interrupt, const std::string &action)
{
    const Json config = configOf(interrupt, action);
    if (!config.exists())
        return {"approve", "edit", "reject"};
    Allowed allowed;
    for (const Json &decision : either(config, "allowedDecisions", "allowed_decisions").items())
        allowed.push_back(decision.string());
    return allowed;
}

/// A single review lists its decisions only as the alternatives of its response schema.
Allowed allowedBySchema(const Json &schema)
{
    Allowed allowed;
    const auto addTypeOf = [&](const Json &alternative) {
        const Json &type = alternative["properties"]["type"];
        if (type["const"].isString())
            allowed.push_back(type["const"].string());
        for (const Json &name : type["enum"].items())
            allowed.push_back(name.string());
    };
    addTypeOf(schema);
    std::ranges::for_each(either(schema, "oneOf", "anyOf").items(), addTypeOf);
    return allowed.empty() ? Allowed{"approve", "edit", "reject"} : allowed;
}

bool allows(const Allowed &allowed, std::string_view type)
{
    return std::ranges::find(allowed, type) != allowed.end();
}

Json decisionFor(const Answer &answer, const Allowed &allowed)
{
    if (answer.kind == Answer::Kind::Approve)
        return Json::object({{"type", "approve"}});
    // Where the agent takes no reply in place of the call, words go as the reason for refusing it.
    const bool responds = answer.kind == Answer::Kind::Respond && allows(allowed, "respond");
    return Json::object(
        {{"type", responds ? "respond" : "reject"}, {"message", Json::unlessEmpty(answer.text)}});
}

Offer offerFor(const Allowed &allowed, JsonSchema arguments)
{
    return {.approve = allows(allowed, "approve"),
            .edit = allows(allowed, "edit"),
            .reject = allows(allowed, "reject"),
            .respond = allows(allowed, "respond"),
            .takesReason = true,
            .arguments = std::move(arguments),
            .response = textSchema()};
}

Offer batchedOffer(const Question &question, size_t part)
{
    const std::string &name = question.actions[part].name;
    const Json config = configOf(question.interrupt, name);
    return offerFor(allowedInBatch(question.interrupt, name),
                    JsonSchema(either(config, "argsSchema", "args_schema")));
}

Offer singleOffer(const Question &question, size_t)
{
    const JsonSchema schema(question.interrupt["responseSchema"]);
    JsonSchema arguments;
    for (const Json &alternative : schema.alternatives()) {
        if (const JsonSchema edit = schema.part(alternative).flattened().property("edited_action");
            edit.exists())
            arguments = edit.flattened().property("args");
    }
    return offerFor(allowedBySchema(schema.json()), arguments);
}

Json composeOne(const Question::Action &action, const Choice &choice)
{
    if (choice.kind != Choice::Kind::Edit)
        return decisionFor(plainAnswerOf(choice), {"respond"});
    return Json::object({{"type", "edit"},
                         {"edited_action", Json::object({{"name", actionAfter(choice, action).name},
                                                         {"args", choice.value}})}});
}

Choice choiceOf(const Json &decision)
{
    if (const Json &edited = either(decision, "editedAction", "edited_action"); decision["type"].is("edit"))
        return {.kind = Choice::Kind::Edit, .value = edited["args"], .tool = edited["name"].string()};
    if (decision["type"].is("reject"))
        return {.kind = Choice::Kind::Reject, .reason = decision["message"].string()};
    return decision["type"].is("approve") ? Choice() : Choice{Choice::Kind::Respond, decision["message"]};
}

Result<Json> checked(Json decision, const Allowed &allowed, const Offer &offer, std::string_view editKey)
{
    const std::string type = decision["type"].string();
    if (!allows(allowed, type)) {
        std::string names;
        for (const std::string &name : allowed)
            names += (names.empty() ? "" : ", ") + name;
        return Error{"The type of a decision here must be one of " + names + ", not " + inQuotes(type) + "."};
    }
    if ((type == "respond" || decision["message"].exists()) && !decision["message"].isString())
        return Error{"The \"message\" of a decision must be a string."};
    if (type != "edit")
        return decision;
    const Json edited = either(decision, "editedAction", "edited_action");
    if (!edited["name"].isString() || !edited["args"].isObject())
        return Error{"An edit needs " + inQuotes(editKey) + " with a \"name\" and an object of \"args\"."};
    if (const Result<> fits = offer.arguments.check(edited["args"]); !fits)
        return fits.error();
    decision.take("editedAction");
    decision.take("edited_action");
    decision.set(editKey, edited);
    return decision;
}

/// The decisions that were typed as JSON; absent for a button or plain words.
Result<Json> typedDecisions(const Answer &answer)
{
    if (answer.kind != Answer::Kind::Respond || trimmed(answer.text).find_first_of("{[") != 0)
        return Json();
    Result<Json> typed = Json::parse(answer.text);
    return typed ? typed : Error{"The answer is not valid JSON: " + typed.error().message + "."};
}

Result<Json> batchedPayload(const Question &question, const Answer &answer)
{
    const Result<Json> typed = typedDecisions(answer);
    if (!typed)
        return typed.error();
    const size_t count = question.actions.size();
    if (typed->exists() && (!(*typed)["decisions"].isArray() || (*typed)["decisions"].size() != count)) {
        return Error{"The answer must be {\"decisions\": […]} with one decision for each action, "
                     + std::to_string(count) + " in all."};
    }
    const bool camelCase = pausedValueOf(question.interrupt)["actionRequests"].exists();
    Json decisions = Json::array();
    for (size_t index = 0; index < count; ++index) {
        const Allowed allowed = allowedInBatch(question.interrupt, question.actions[index].name);
        Result<Json> decision =
            checked(typed->exists() ? (*typed)["decisions"].at(index) : decisionFor(answer, allowed), allowed,
                    batchedOffer(question, index), camelCase ? "editedAction" : "edited_action");
        if (!decision)
            return decision;
        decisions.append(*decision);
    }
    return Json::object({{"decisions", decisions}});
}

Result<Json> singlePayload(const Question &question, const Answer &answer)
{
    const Result<Json> typed = typedDecisions(answer);
    if (!typed)
        return typed.error();
    const Allowed allowed = allowedBySchema(question.interrupt["responseSchema"]);
    return checked(typed->exists() ? *typed : decisionFor(answer, allowed), allowed, singleOffer(question, 0),
                   "edited_action");
}

void addAction(Question &question, const Json &request, const Allowed &allowed)
{
    question.kind = Question::Kind::Approval;
    question.actions.push_back(actionOf(request));
    question.canApprove &= allows(allowed, "approve");
    question.canReject &= allows(allowed, "reject");
}

Answer::Kind verdictOfAll(std::span<const Json> decisions)
{
    const auto allAre = [&](std::string_view type) {
        return !decisions.empty() && std::ranges::all_of(decisions, [&](const Json &decision) {
            return decision["type"].is(type);
        });
    };
    if (allAre("approve"))
        return Answer::Kind::Approve;
    return allAre("reject") ? Answer::Kind::Reject : Answer::Kind::Respond;
}

} // namespace

const Convention batchedReview = {
    .matches = [](const Json &interrupt) { return !requestsOf(interrupt).empty(); },
    .describe =
        [](Question &question) {
            for (const Json &request : requestsOf(question.interrupt))
                addAction(question, request, allowedInBatch(question.interrupt, request["name"].string()));
        },
    .payload = batchedPayload,
    .verdict = [](const Json &payload) { return verdictOfAll(payload["decisions"].items()); },
    .offer = batchedOffer,
    .compose =
        [](const Question &question, std::span<const Choice> choices) {
            Json decisions = Json::array();
            for (size_t part = 0; part < choices.size(); ++part)
                decisions.append(composeOne(question.actions[part], choices[part]));
            return Json::object({{"decisions", decisions}});
        },
    .choiceIn = [](const Json &payload, size_t part) { return choiceOf(payload["decisions"].at(part)); },
};

const Convention singleReview = {
    .matches = [](const Json &interrupt) { return pausedValueOf(interrupt)["type"].is("tool_approval"); },
    .describe =
        [](Question &question) {
            const Json &interrupt = question.interrupt;
            addAction(question, pausedValueOf(interrupt), allowedBySchema(interrupt["responseSchema"]));
        },
    .payload = singlePayload,
    .verdict = [](const Json &payload) { return verdictOfAll({&payload, 1}); },
    .offer = singleOffer,
    .compose =
        [](const Question &question, std::span<const Choice> choices) {
            return composeOne(question.actions.front(), choices.front());
        },
    .choiceIn = [](const Json &payload, size_t) { return choiceOf(payload); },
};

} // namespace sightglass
