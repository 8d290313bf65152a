#include "core/transformers/langgraph/langchain.h"

#include "core/events/message.h"
#include "core/json/text.h"
#include "core/transformers/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

/// Plain serialisation puts a message's members under `kwargs`, and its class last in `id`.
Json fieldsOf(const Json &message)
{
    return message["type"].is("constructor") ? message["kwargs"] : message;
}

std::string plainTextOf(const Json &content)
{
    std::string text = content.string();
    for (const Json &block : content.items())
        appendText(text, block["type"].is("text") ? block["text"].string() : block.string());
    return text;
}

Json sourceAt(std::string_view url)
{
    constexpr std::string_view scheme = "data:";
    constexpr std::string_view marker = ";base64,";
    const size_t end = url.starts_with(scheme) ? url.find(marker) : std::string_view::npos;
    if (end == std::string_view::npos)
        return Json::object({{"type", "url"}, {"value", url}});
    return Json::object({{"type", "data"},
                         {"value", url.substr(end + marker.size())},
                         {"mimeType", url.substr(scheme.size(), end - scheme.size())}});
}

/// Absent for a block that is no medium.
Json mediaPartOf(const Json &block)
{
    std::string type = block["type"].is("image_url") ? "image" : block["type"].string();
    if (type == "file")
        type = "document";
    const Json &url =
        block["image_url"].isObject() ? block["image_url"]["url"] : either(block, "image_url", "url");
    const Json &data = either(block, "data", "base64");
    const bool isMedium = type == "image" || type == "audio" || type == "video" || type == "document";
    if (!isMedium || (!url.isString() && !data.isString()))
        return {};
    const Json source = url.isString()
                          ? sourceAt(url.string())
                          : Json::object({{"type", "data"},
                                          {"value", data},
                                          {"mimeType", either(block, "mime_type", "mimeType").string()}});
    return Json::object({{"type", type},
                         {"source", source},
                         {"metadata", block["metadata"].isObject() ? block["metadata"] : Json()}});
}

Json userContentOf(const Json &content)
{
    Json parts = Json::array();
    bool hasMedia = false;
    for (const Json &block : content.items()) {
        const Json part = mediaPartOf(block);
        hasMedia |= part.exists();
        if (part.exists())
            parts.append(part);
        else if (block["type"].is("text"))
            parts.append(Json::object({{"type", "text"}, {"text", block["text"].string()}}));
    }
    if (hasMedia)
        return parts;
    return content.isObject() ? content.serialize() : plainTextOf(content);
}

Json reasoningMessageOf(const Json &block, const std::string &messageId, int64_t index)
{
    std::string text = reasoningTextOf(block);
    if (text.empty() && signatureOf(block).string().empty())
        return {};
    return Json::object({{"id", reasoningIdOf(block, messageId, index)},
                         {"role", "reasoning"},
                         {"content", std::move(text)},
                         {"encryptedValue", textOrAbsent(signatureOf(block))}});
}

std::vector<Json> reasoningOf(const Json &message, const std::string &id)
{
    std::vector<Json> thoughts;
    int64_t position = 0;
    for (const Json &block : message["content"].items()) {
        const int64_t index = block["index"].toInteger().value_or(position);
        ++position;
        if (isReasoning(unwrapped(block)))
            thoughts.push_back(reasoningMessageOf(unwrapped(block), id, index));
    }
    // Older adapters keep it beside the content, and newer ones repeat it there.
    const Json &extra = message["additional_kwargs"];
    if (thoughts.empty() && extra["reasoning"].isObject())
        thoughts.push_back(reasoningMessageOf(extra["reasoning"], id, 0));
    else if (thoughts.empty())
        thoughts.push_back(reasoningMessageOf(Json::object({{"text", extra["reasoning_content"]}}), id, 0));
    std::erase_if(thoughts, [](const Json &thought) { return !thought.exists(); });
    return thoughts;
}

Json callsOf(const Json &message)
{
    Json calls = Json::array();
    for (const Json &call : message["tool_calls"].items()) {
        const Json &function = call["function"].isObject() ? call["function"] : call;
        const std::string id =
            call["id"].isString() ? call["id"].string() : "tc-" + std::to_string(calls.size());
        calls.append(
            toolCallOf(id, function["name"].string(), either(function, "args", "arguments").toText()));
    }
    return calls.size() > 0 ? calls : Json();
}

Json redactedThinkingOf(const Json &content)
{
    for (const Json &block : content.items()) {
        if (unwrapped(block)["type"].is("redacted_thinking"))
            return textOrAbsent(unwrapped(block)["data"]);
    }
    return {};
}

Json metadataOf(const Json &message)
{
    Json metadata = Json::object();
    for (const std::string_view key : {"usage_metadata", "response_metadata"}) {
        if (message[key].isObject() && message[key].size() > 0)
            metadata.set(key, message[key]);
    }
    return metadata.size() > 0 ? metadata : Json();
}

} // namespace

std::string_view roleOf(const Json &message)
{
    const Json &className = message["id"].at(message["id"].size() - 1);
    const bool namesRole =
        message["role"].isString()
        && (!message["type"].isString() || message["type"].is("generic") || message["type"].is("chat"));
    const std::string kind = toLowerAscii(
        (message["type"].is("constructor") ? className : message[namesRole ? "role" : "type"]).string());
    if (!message.isObject() || kind.starts_with("remove"))
        return {};
    if (kind.starts_with("human") || kind == "user")
        return "user";
    if (kind.starts_with("system") || kind == "developer")
        return "system";
    return kind.starts_with("tool") ? "tool" : "assistant";
}

std::vector<Json> toAgUi(const Json &message, const std::string &fallbackId)
{
    if (message.isString())
        return {Json::object({{"id", fallbackId}, {"role", "user"}, {"content", message}})};
    const std::string_view role = roleOf(message);
    if (role.empty())
        return {};
    const Json fields = fieldsOf(message);
    const Json &content = fields["content"];
    const std::string &id = fields["id"].string().empty() ? fallbackId : fields["id"].string();
    Json converted = Json::object({{"id", id}, {"role", role}});
    if (role == "tool") {
        const std::string text = resultTextOf(content);
        converted.set("content", text);
        converted.set("toolCallId", fields["tool_call_id"].string());
        if (fields["status"].is("error"))
            converted.set("error", text.empty() ? "The tool failed." : text);
        return {converted};
    }
    converted.set("content", role == "user" ? userContentOf(content) : plainTextOf(content));
    converted.set("name", textOrAbsent(fields["name"]));
    if (role != "assistant")
        return {converted};
    converted.set("toolCalls", callsOf(fields));
    converted.set("encryptedValue", redactedThinkingOf(content));
    converted.set("metadata", metadataOf(fields));
    std::vector<Json> messages = reasoningOf(fields, id);
    messages.push_back(std::move(converted));
    return messages;
}

Json unwrapped(const Json &block)
{
    return block["type"].is("non_standard") ? block["value"] : block;
}

bool isReasoning(const Json &block)
{
    const std::string &type = block["type"].string();
    return type.starts_with("reasoning") || type.starts_with("thinking");
}

std::string reasoningTextOf(const Json &block)
{
    for (const std::string_view key : {"reasoning", "thinking", "text"}) {
        if (!block[key].string().empty())
            return block[key].string();
    }
    std::string text;
    for (const Json &part : block["summary"].items())
        appendText(text, part["text"].string());
    return text;
}

const Json &signatureOf(const Json &block)
{
    const Json &own = either(block, "signature", "encrypted_content");
    return own.hasValue() ? own : block["extras"]["signature"];
}

std::string reasoningIdOf(const Json &block, const std::string &messageId, int64_t index)
{
    return block["id"].string().empty() ? messageId + "-reasoning-" + std::to_string(index)
                                        : block["id"].string();
}

std::string resultTextOf(const Json &content)
{
    if (!content.isArray())
        return content.hasValue() ? content.toText() : "";
    std::string text;
    for (const Json &block : content.items())
        appendText(text, block["type"].is("text") ? block["text"].string() : block.toText());
    return text;
}

Json toolCallOf(const std::string &id, const std::string &name, std::string arguments)
{
    return Json::object({{"id", id},
                         {"type", "function"},
                         {"function", Json::object({{"name", name}, {"arguments", std::move(arguments)}})}});
}

} // namespace sightglass::langgraph
