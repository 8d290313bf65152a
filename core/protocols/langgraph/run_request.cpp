#include "core/protocols/langgraph/run_request.h"

#include "core/events/schema_repair.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

Json newMessagesIn(const Json &input, const std::string &key)
{
    Json messages = Json::array();
    for (const Json &message : messagesWritten(input["messages"])) {
        for (Json &converted : toAgUi(message, key + '-' + std::to_string(messages.size())))
            messages.append(std::move(converted));
    }
    return messages;
}

Json toolsIn(const Json &input)
{
    Json tools = Json::array();
    for (const Json &tool : input["tools"].items())
        tools.append(
            Json::object({{"name", (tool["function"].isObject() ? tool["function"] : tool)["name"]}}));
    return tools;
}

RunRequest requestFor(const Json &parameters, const std::string &key)
{
    const Json &checkpoint = parameters["checkpoint"].isObject()    ? parameters["checkpoint"]
                           : parameters["checkpoint_id"].isString() ? parameters
                                                                    : parameters["config"]["configurable"];
    return {.key = key,
            .input = Json::object({{"newMessages", newMessagesIn(parameters["input"], key)},
                                   {"tools", toolsIn(parameters["input"])}}),
            .checkpoint = checkpoint["checkpoint_id"].string()};
}

} // namespace

// Its text is made when the journal is read, by which time the input's secrets are masked.
Json messageStandingFor(const Json &input, const std::string &id)
{
    return Json::object({{"id", id},
                         {"role", "user"},
                         {"content", ""},
                         {"metadata", Json::object({{"sightglass", Json::object({{"input", input}})}})}});
}

std::optional<RunRequest> requestInCommand(const Json &command, const std::vector<Json> &waiting,
                                           const std::string &key)
{
    const Json &parameters = command["params"];
    RunRequest request = requestFor(parameters, key);
    if (command["method"].is("run.start")) {
        // The server takes any input to a paused thread for the answer.
        if (!waiting.empty() && parameters["input"].hasValue())
            request.input.set("answer", parameters["input"]);
        return request;
    }
    if (!command["method"].is("input.respond"))
        return std::nullopt;
    Json resume = Json::array();
    for (const Json &each :
         parameters["responses"].isArray() ? parameters["responses"].items() : std::span(&parameters, 1)) {
        resume.append(Json::object({{"interruptId", each["interrupt_id"].string()},
                                    {"status", "resolved"},
                                    {"payload", each["response"]}}));
    }
    request.input.set("resume", resume);
    return request;
}

RunRequest requestInRunBody(const Json &body, const std::string &key)
{
    RunRequest request = requestFor(body, key);
    request.input.set("answer", body["command"]["resume"]);
    return request;
}

RunRequest requestInIntent(const Json &intent, const std::string &key)
{
    RunRequest request{
        .key = key, .threadId = intent["threadId"].string(), .input = intent, .readsState = true};
    request.input.set("newMessages",
                      intent["newMessages"].isArray() ? wellFormedMessages(intent["newMessages"]) : Json());
    if (Json message = request.input["newMessages"].at(0); inputStoodForBy(message).exists()) {
        message.set("content", inputStoodForBy(message).serialize(Json::Layout::Indented));
        request.input.set("newMessages", Json::array({message}));
    }
    // Only the server's snapshots may speak for the whole thread.
    for (const std::string_view name : {"messages", "state", "runId"})
        request.input.take(name);
    return request;
}

} // namespace sightglass::langgraph
