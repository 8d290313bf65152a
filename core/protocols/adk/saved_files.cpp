#include "core/protocols/adk/saved_files.h"

#include "core/protocols/adk/wire.h"

#include <algorithm>

namespace sightglass::adk {
namespace {

/// The files keep their own spelling until they are read, so that the debugger shows them as they are.
const Json &either(const Json &object, std::string_view snakeCase, std::string_view camelCase)
{
    return object[object[snakeCase].exists() ? snakeCase : camelCase];
}

/// ADK's own test files leave out all of a session but its events.
bool isSavedSession(const Json &value)
{
    const Json &events = value["events"];
    return events.isArray()
        && (either(value, "app_name", "appName").isString()
            || isRecognisableEvent(inCamelCase(events.at(0))));
}

/// Of the format that ADK began with, and still reads.
bool isQuery(const Json &value)
{
    return value["query"].isString() && either(value, "expected_tool_use", "expectedToolUse").isArray();
}

/// Nothing if the value is not one conversation.
std::optional<std::string> idOfConversation(const Json &value)
{
    if (isSavedSession(value))
        return value["id"].string();
    if (value["name"].isString() && isQuery(value["data"].at(0)))
        return value["name"].string();
    const Json &id = either(value, "eval_id", "evalId");
    const bool isCase = value["conversation"].isArray()
                     || either(value, "conversation_scenario", "conversationScenario").isObject()
                     || either(value, "final_eval_status", "finalEvalStatus").exists();
    return id.isString() && isCase ? std::optional(id.string()) : std::nullopt;
}

Json contentSaying(const Json &text)
{
    return Json::object({{"parts", Json::array({Json::object({{"text", text}})})}});
}

Json invocationOfQuery(const Json &query)
{
    Json calls = Json::array();
    for (const Json &use : query["expectedToolUse"].items())
        calls.append(Json::object({{"name", use["toolName"]}, {"args", use["toolInput"]}}));
    Json remarks = Json::array();
    for (const Json &remark : query["expectedIntermediateAgentResponses"].items())
        remarks.append(Json::array({remark["author"].string(), contentSaying(remark["text"])["parts"]}));
    return Json::object(
        {{"userContent", contentSaying(query["query"])},
         {"intermediateData", Json::object({{"toolUses", calls}, {"intermediateResponses", remarks}})},
         {"finalResponse", contentSaying(query["reference"].string())}});
}

/// An invocation keeps what was said, the calls and the results in a list each, or else as events.
void addEvents(Json &events, const Json &invocation, Json author)
{
    // Passed on as it is, it is reported as unused.
    if (!invocation["userContent"].isObject())
        return events.append(invocation);
    const auto add = [&](const Json &speaker, const Json &content, std::vector<Json::Member> members = {}) {
        members.push_back({"author", speaker});
        members.push_back({"content", content});
        members.push_back({"timestamp", invocation["creationTimestamp"]});
        events.append(Json::object(std::move(members)));
    };
    const auto addParts = [&](const std::string &kind, const Json &values) {
        Json parts = Json::array();
        for (const Json &value : values.items())
            parts.append(Json::object({{kind, value}}));
        add(author, Json::object({{"parts", parts}}));
    };
    const Json &steps = invocation["intermediateData"];
    add("user", invocation["userContent"]);
    for (const Json &remark : steps["intermediateResponses"].items())
        add(remark.at(0), Json::object({{"parts", remark.at(1)}}), {{"intermediate", true}});
    addParts("functionCall", steps["toolUses"]);
    addParts("functionResponse", steps["toolResponses"]);
    Json lastContent;
    for (const Json &event : steps["invocationEvents"].items()) {
        author = event["author"].is("user") ? author : event["author"];
        lastContent = event["content"];
        add(event["author"], lastContent);
    }
    if (invocation["finalResponse"] != lastContent)
        add(author, invocation["finalResponse"]);
    // A case need not have an answer or results, and is over all the same.
    add(author, {}, {{"actions", Json::object({{"endOfAgent", true}})}});
}

Json sessionOf(const SavedConversation &conversation)
{
    Json saved = withCamelCaseNames(conversation.value);
    if (saved["events"].isArray())
        return saved;
    if (saved["sessionDetails"]["events"].size() > 0)
        return saved["sessionDetails"];
    if (!idOfConversation(saved) && !isQuery(saved))
        return Json::object({{"events", Json::array({saved})}});

    const Json &start = saved[saved["initialSession"].exists() ? "initialSession" : "sessionInput"];
    const Json author = start["appName"].isString() ? start["appName"] : "agent";
    Json events = Json::array();
    for (const Json &invocation : saved["conversation"].items())
        addEvents(events, invocation, author);
    for (const Json &result : saved["evalMetricResultPerInvocation"].items())
        addEvents(events, result["actualInvocation"], author);
    const Json queries = isQuery(saved) ? Json::array({saved}) : saved["data"];
    for (const Json &query : queries.items())
        addEvents(events, invocationOfQuery(query), author);
    // A simulated user makes up the rest only when the case is run.
    if (const Json &prompt = saved["conversationScenario"]["startingPrompt"]; prompt.isString())
        addEvents(events, Json::object({{"userContent", contentSaying(prompt)}}), author);
    return Json::object({{"id", conversation.id}, {"state", start["state"]}, {"events", events}});
}

} // namespace

std::optional<std::vector<SavedConversation>> conversationsIn(const Json &value)
{
    if (const std::optional<std::string> id = idOfConversation(value))
        return std::vector<SavedConversation>{{*id, value}};
    const Json &cases = either(value, "eval_cases", "evalCases");
    const Json &list = cases.exists() ? cases : either(value, "eval_case_results", "evalCaseResults");
    if (!list.isArray() || !std::ranges::all_of(list.items(), &Json::isObject))
        return std::nullopt;
    std::vector<SavedConversation> all;
    for (const Json &each : list.items())
        all.push_back({either(each, "eval_id", "evalId").string(), each});
    return all;
}

bool isSavedFile(const Json &value)
{
    return isQuery(value) || conversationsIn(value);
}

std::vector<Json> sessionsIn(const Json &value)
{
    if (isQuery(value))
        return {sessionOf({{}, value})};
    std::vector<Json> sessions;
    for (const SavedConversation &each : conversationsIn(value).value_or(std::vector<SavedConversation>()))
        sessions.push_back(sessionOf(each));
    return sessions;
}

} // namespace sightglass::adk
