#include "core/protocols/aisdk/ui_message.h"

#include "core/protocols/aisdk/chunk.h"
#include "core/transformers/attachments.h"

namespace sightglass::aisdk {
namespace {

constexpr std::string_view toolPrefix = "tool-";
constexpr std::string_view base64Marker = ";base64,";

Json textPartOf(const Json &text)
{
    return Json::object({{"type", "text"}, {"text", text.string()}});
}

Json uiPartOf(const Json &agUiPart)
{
    const Json &source = agUiPart["source"];
    if (!source.exists())
        return textPartOf(agUiPart["text"]);
    const std::string &mediaType = source["mimeType"].string();
    const std::string prefix =
        source["type"].is("data") ? "data:" + mediaType + std::string(base64Marker) : "";
    return Json::object({{"type", "file"},
                         {"mediaType", mediaType},
                         {"filename", agUiPart["metadata"]["filename"]},
                         {"url", prefix + source["value"].string()}});
}

Json userContentOf(const Json &parts)
{
    Json content = Json::array();
    for (const Json &part : parts.items()) {
        if (part["type"].is("file"))
            content.append(attachmentOf(mediaOf(part)));
        else if (part["type"].is("text"))
            content.append(textPartOf(part["text"]));
        else
            content.append(textPartOf(part.serialize()));
    }
    return content.size() == 1 && content.at(0)["text"].exists() ? content.at(0)["text"] : content;
}

Json callMessageOf(const Json &toolPart, const std::string &id)
{
    const Json &input = toolPart[toolPart["input"].exists() ? "input" : "rawInput"];
    const Json function = Json::object(
        {{"name", toolNameOf(toolPart)}, {"arguments", input.exists() ? input.serialize() : ""}});
    const Json call =
        Json::object({{"id", toolPart["toolCallId"]}, {"type", "function"}, {"function", function}});
    return Json::object({{"id", id}, {"role", "assistant"}, {"toolCalls", Json::array({call})}});
}

Json activityMessageOf(const std::string &id, std::string_view type, const Json &content)
{
    return Json::object(
        {{"id", id}, {"role", "activity"}, {"activityType", type}, {"content", activityContentOf(content)}});
}

} // namespace

bool isToolPart(const Json &part)
{
    const std::string &type = part["type"].string();
    return part["toolCallId"].isString() && (type.starts_with(toolPrefix) || type == "dynamic-tool");
}

std::string toolNameOf(const Json &part)
{
    const std::string &type = part["type"].string();
    return type.starts_with(toolPrefix) ? type.substr(toolPrefix.size()) : part["toolName"].string();
}

bool hasOutcome(const Json &toolPart)
{
    const Json &now = toolPart["state"];
    return now.is(state::returned) || now.is(state::failed) || now.is(state::denied);
}

std::optional<size_t> positionOfCall(const Json &parts, std::string_view callId)
{
    for (size_t position = parts.items().size(); position-- > 0;) {
        if (isToolPart(parts.at(position)) && parts.at(position)["toolCallId"].is(callId))
            return position;
    }
    return std::nullopt;
}

Json uiMessagesIn(const Json &request)
{
    const Json given =
        request["messages"].isArray() ? request["messages"] : Json::array({request["message"]});
    Json messages = Json::array();
    for (Json message : given.items()) {
        if (!message["role"].isString())
            continue;
        if (request["runId"].exists() || !message["parts"].isArray())
            message = uiMessageOf(message);
        if (message["id"].string().empty())
            message.set("id", "message-" + std::to_string(messages.size() + 1));
        messages.append(std::move(message));
    }
    return messages;
}

Json uiMessageOf(const Json &message)
{
    const Json &content = message["content"];
    Json parts = content.isArray() ? Json::array() : Json::array({textPartOf(content)});
    for (const Json &part : content.items())
        parts.append(uiPartOf(part));
    return Json::object({{"id", message["id"]}, {"role", message["role"]}, {"parts", parts}});
}

std::vector<Json> agUiMessagesOf(const Json &uiMessage)
{
    const std::string &messageId = uiMessage["id"].string();
    if (uiMessage["role"].is("user"))
        return {Json::object(
            {{"id", messageId}, {"role", "user"}, {"content", userContentOf(uiMessage["parts"])}})};

    std::vector<Json> messages;
    const std::string_view speaker = uiMessage["role"].is("system") ? "system" : "assistant";
    for (const Json &part : uiMessage["parts"].items()) {
        const std::string &type = part["type"].string();
        const std::string id = messageId + '-' + std::to_string(messages.size() + 1);
        if (type == "text" || type == "reasoning") {
            messages.push_back(Json::object(
                {{"id", id}, {"role", type == "text" ? speaker : type}, {"content", part["text"].string()}}));
        } else if (isToolPart(part)) {
            messages.push_back(callMessageOf(part, id));
            if (hasOutcome(part))
                messages.push_back(resultMessageOf(part, id + "-result"));
        } else if (type.starts_with(dataPrefix)) {
            messages.push_back(activityMessageOf(part["id"].exists() ? activityIdOf(messageId, part) : id,
                                                 type.substr(dataPrefix.size()), part["data"]));
        } else if (type != "step-start") {
            // An assistant's message in AG-UI has no place for a file or a source.
            messages.push_back(activityMessageOf(id, type, part));
        }
    }
    return messages;
}

extension::Media mediaOf(const Json &file)
{
    extension::Media media{.mimeType = file["mediaType"].string(), .name = file["filename"].string()};
    const std::string &url = file["url"].string();
    const size_t marker = url.starts_with("data:") ? url.find(base64Marker) : std::string::npos;
    if (marker == std::string::npos)
        media.location = url;
    else
        media.base64 = url.substr(marker + base64Marker.size());
    return media;
}

Json activityContentOf(const Json &data)
{
    return data.isObject() ? data : Json::object({{"value", data}});
}

std::string activityIdOf(const std::string &messageKey, const Json &dataPart)
{
    return messageKey + '/' + dataPart["type"].string() + '/' + dataPart["id"].string();
}

Json resultMessageOf(const Json &toolPart, const std::string &id)
{
    const Json &output = toolPart["output"];
    std::string content = output.exists() ? output.toText() : toolPart["errorText"].string();
    if (toolPart["state"].is(state::denied)) {
        const std::string &reason = toolPart["approval"]["reason"].string();
        content = reason.empty() ? "Denied." : "Denied: " + reason;
    }
    return Json::object({{"id", id},
                         {"role", "tool"},
                         {"toolCallId", toolPart["toolCallId"]},
                         {"content", content},
                         {"error", toolPart["state"].is(state::returned) ? Json() : Json(content)}});
}

} // namespace sightglass::aisdk
