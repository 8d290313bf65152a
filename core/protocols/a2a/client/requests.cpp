#include "core/protocols/a2a/client/requests.h"

#include "core/clients/messages.h"
#include "core/clients/routes.h"
#include "core/events/extension_events.h"
#include "core/protocols/common/client/function_response.h"
#include "core/surfaces/action.h"

namespace sightglass::a2a {
namespace {

Json newMessage(const Json &id, Json parts, Json metadata = {})
{
    return Json::object({{"messageId", id},
                         {"role", "ROLE_USER"},
                         {"parts", std::move(parts)},
                         {"metadata", std::move(metadata)}});
}

Json textPart(const Json &text)
{
    return Json::object({{"text", text}});
}

Json partFor(const Json &content)
{
    const Json &source = content["source"];
    if (!source.exists())
        return textPart(content["text"]);
    return Json::object({{source["type"].is("data") ? "raw" : "url", source["value"]},
                         {"filename", content["metadata"]["filename"]},
                         {"mediaType", source["mimeType"]}});
}

/// A2A has no approval, so the agent reads an answer as it would any message.
Json partInWords(const Json &payload)
{
    if (payload.isObject())
        return Json::object({{"data", payload}});
    return textPart(payload.toText());
}

Json inOlderJsonRpc(const Json &part)
{
    const Json file = Json::object({{"bytes", part["raw"]},
                                    {"uri", part["url"]},
                                    {"name", part["filename"]},
                                    {"mimeType", part["mediaType"]}});
    const std::string kind = part["text"].exists() ? "text" : part["data"].exists() ? "data" : "file";
    return Json::object(
        {{"kind", kind}, {kind, kind == "file" ? file : part[kind]}, {"metadata", part["metadata"]}});
}

Json inOlderHttp(Json part)
{
    if (part["data"].exists())
        part.set("data", Json::object({{"data", part["data"]}}));
    if (!part["raw"].exists() && !part["url"].exists())
        return part;
    return Json::object({{"file", Json::object({{"fileWithBytes", part["raw"]},
                                                {"fileWithUri", part["url"]},
                                                {"mimeType", part["mediaType"]}})}});
}

Json spelledFor(const Endpoint &endpoint, Json message)
{
    if (endpoint.isCurrent)
        return message;
    Json parts = message.take("parts");
    for (Json &part : parts.editItems())
        part = endpoint.isJsonRpc ? inOlderJsonRpc(part) : inOlderHttp(part);
    message.set(endpoint.isJsonRpc ? "parts" : "content", std::move(parts));
    if (endpoint.isJsonRpc) {
        message.set("kind", "message");
        message.set("role", "user");
    }
    return message;
}

HttpRequest withHeaders(const Endpoint &endpoint, HttpRequest request)
{
    if (endpoint.isCurrent)
        request.headers.emplace_back("a2a-version", "1.0");
    if (!endpoint.a2uiExtension.empty())
        request.headers.emplace_back(endpoint.isCurrent ? "a2a-extensions" : "x-a2a-extensions",
                                     endpoint.a2uiExtension);
    return request;
}

HttpRequest callOf(const Endpoint &endpoint, std::string_view Methods::*method, Json params)
{
    params.set("tenant", Json::unlessEmpty(endpoint.tenant));
    HttpRequest request =
        requestFor(endpoint.url, {},
                   Json::object({{"jsonrpc", "2.0"},
                                 {"id", newId()},
                                 {"method", (endpoint.isCurrent ? currentMethods : olderMethods).*method},
                                 {"params", std::move(params)}}));
    // With its last slash, if it has one.
    request.url = endpoint.url;
    return withHeaders(endpoint, std::move(request));
}

/// `verb` follows the last segment, and its colon must not be escaped.
HttpRequest routeOf(const Endpoint &endpoint, std::vector<std::string> segments, const char *verb,
                    const Json &body = {}, const QString &query = {})
{
    if (!endpoint.isCurrent || !endpoint.tenant.empty())
        segments.insert(segments.begin(), endpoint.isCurrent ? endpoint.tenant : "v1");
    HttpRequest request = requestFor(endpoint.url, segments, body, query);
    request.url.setPath(request.url.path(QUrl::FullyEncoded) + verb, QUrl::StrictMode);
    return withHeaders(endpoint, std::move(request));
}

} // namespace

Json messageFor(const Json &usersMessage)
{
    const Json &content = usersMessage["content"];
    if (Json action = Json::parseOrAbsent(content.string()); a2ui::eventIn(action).exists()) {
        const Json metadata = action.take("metadata");
        const char *type = action["userAction"].exists() ? "application/json+a2ui" : "application/a2ui+json";
        return newMessage(
            usersMessage["id"],
            Json::array({Json::object({{"data", action}, {"metadata", Json::object({{"mimeType", type}})}})}),
            metadata);
    }
    Json parts = content.isString() ? Json::array({textPart(content)}) : Json::array();
    for (const Json &each : content.items())
        parts.append(partFor(each));
    return newMessage(usersMessage["id"], std::move(parts));
}

Turn turnFor(const std::vector<CheckedAnswer> &answers)
{
    const Json &metadata = answers.front().question.interrupt["metadata"];
    Turn turn{.taskId = metadata["a2a"]["taskId"].string()};
    Json parts;
    if (extension::hasMark(metadata, extension::Mark::WantsWords)) {
        turn.answer = answers.front().payload;
        if (turn.answer.exists())
            parts.append(partInWords(turn.answer));
    } else {
        for (const CheckedAnswer &each : answers)
            parts.append(Json::object({{"data", functionResponseOf(each)},
                                       {"metadata", Json::object({{"adk_type", "function_response"}})}}));
    }
    if (parts.exists())
        turn.message = newMessage(newId(), std::move(parts));
    return turn;
}

HttpRequest sendRequest(const Endpoint &endpoint, const Turn &turn, const Json &metadata)
{
    Json message = turn.message;
    message.set("contextId", Json::unlessEmpty(turn.contextId));
    message.set("taskId", Json::unlessEmpty(turn.taskId));
    // A reply that waits for the task's end would leave Stop without an id to cancel.
    const Json atOnce = endpoint.isCurrent
                          ? Json::object({{"returnImmediately", true}})
                          : Json::object({{"acceptedOutputModes", Json::array()}, {"blocking", false}});
    Json params = Json::object({{"message", spelledFor(endpoint, std::move(message))},
                                {"configuration", endpoint.streams ? Json() : atOnce},
                                {"metadata", metadata.size() > 0 ? metadata : Json()}});
    if (endpoint.isJsonRpc)
        return callOf(endpoint, endpoint.streams ? &Methods::stream : &Methods::send, std::move(params));
    return routeOf(endpoint, {"message"}, endpoint.streams ? ":stream" : ":send", params);
}

HttpRequest taskRequest(const Endpoint &endpoint, Operation operation, const std::string &taskId)
{
    // The history has the status messages that were missed, and JavaScript's 0.3 gives none unless it is
    // asked.
    constexpr int historyLength = 1'000'000;
    const Json params = Json::object(
        {{"id", taskId}, {"historyLength", operation == Operation::Get ? Json(historyLength) : Json()}});
    if (operation == Operation::Cancel)
        return endpoint.isJsonRpc ? callOf(endpoint, &Methods::cancel, params)
                                  : routeOf(endpoint, {"tasks", taskId}, ":cancel", Json::object());
    if (operation == Operation::Subscribe)
        return endpoint.isJsonRpc ? callOf(endpoint, &Methods::subscribe, params)
                                  : routeOf(endpoint, {"tasks", taskId}, ":subscribe");
    return endpoint.isJsonRpc ? callOf(endpoint, &Methods::get, params)
                              : routeOf(endpoint, {"tasks", taskId}, "", {},
                                        "historyLength=" + QString::number(historyLength));
}

} // namespace sightglass::a2a
