#include "core/protocols/langgraph/langchain.h"

#include "core/events/message.h"
#include "core/json/text.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <array>

namespace sightglass::langgraph {
namespace {

bool isRoleAndContent(const Json &pair)
{
    constexpr auto roles =
        std::to_array<std::string_view>({"human", "user", "ai", "assistant", "system", "developer"});
    return pair.isArray() && pair.size() == 2 && isAmong(pair.at(0).string(), roles);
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
        else if (isText(block))
            parts.append(Json::object({{"type", "text"}, {"text", textOfBlock(block)}}));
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
    for (const auto &[index, block] : blocksOf(message)) {
        if (isReasoning(block))
            thoughts.push_back(reasoningMessageOf(block, id, index));
    }
    // Adapters without LangChain 1.0's content blocks keep it beside the content, and others repeat it there.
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

Json plainMessage(const Json &message)
{
    if (message.isString())
        return Json::object({{"role", "user"}, {"content", message}});
    if (isRoleAndContent(message))
        return Json::object({{"role", message.at(0)}, {"content", message.at(1)}});
    const bool isConstructor = message["type"].is("constructor");
    if (!isConstructor && !message["data"]["content"].exists())
        return message;
    // A constructor has its class last in `id`.
    Json fields = message[isConstructor ? "kwargs" : "data"];
    fields.set("type", isConstructor ? message["id"].at(message["id"].size() - 1) : message["type"]);
    return fields;
}

std::vector<Json> messagesWritten(const Json &write)
{
    std::vector<Json> messages;
    const auto add = [&](const Json &more) {
        std::ranges::move(messagesWritten(more), std::back_inserter(messages));
    };
    if (const Json &replacement = either(write, "__overwrite__", "value"); replacement.isArray()) {
        messages.push_back(Json::object({{"type", "remove"}, {"id", removeAll}}));
        add(replacement);
    } else if (write["$writes"].isArray()) {
        std::ranges::for_each(write["$writes"].items(), add);
    } else if (isRoleAndContent(write)) {
        messages.push_back(plainMessage(write));
    } else {
        std::ranges::transform(oneOrMany(write), std::back_inserter(messages), plainMessage);
    }
    return messages;
}

bool isLangChainMessage(const Json &message)
{
    const Json plain = plainMessage(message);
    const std::string type = toLowerAscii(plain["type"].string());
    return plain["content"].exists()
        && (type == "ai" || type.starts_with("aimessage") || type.starts_with("human"));
}

bool isRemoval(const Json &message)
{
    return toLowerAscii(either(message, "type", "role").string()).starts_with("remove");
}

std::string_view roleOf(const Json &message)
{
    const bool namesRole = message["role"].isString()
                        && (!message["type"].isString() || message["type"].is("generic")
                            || message["type"].is("chat") || message["type"].is("message"));
    const std::string kind = toLowerAscii(message[namesRole ? "role" : "type"].string());
    if (!message.isObject() || isRemoval(message))
        return {};
    if (kind.starts_with("human") || kind == "user")
        return "user";
    if (kind.starts_with("system") || kind == "developer")
        return "system";
    return kind.starts_with("tool") ? "tool" : "assistant";
}

std::vector<Json> toAgUi(const Json &message, const std::string &fallbackId)
{
    const Json fields = plainMessage(message);
    const std::string_view role = roleOf(fields);
    if (role.empty())
        return {};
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

std::vector<std::pair<int64_t, Json>> blocksOf(const Json &message)
{
    std::vector<std::pair<int64_t, Json>> blocks;
    const Json &content = message["content"];
    if (const Json &thought = message["additional_kwargs"]["reasoning_content"];
        thought.isString() && !content.isArray())
        blocks.emplace_back(0, Json::object({{"type", "reasoning"}, {"reasoning", thought}}));
    for (int64_t position = 0; const Json &block : oneOrMany(content)) {
        if (!repeatsACall(block))
            blocks.emplace_back(block["index"].toInteger().value_or(position), unwrapped(block));
        ++position;
    }
    return blocks;
}

void reportUnusedBlock(Output &output, const Json &block)
{
    const bool isUsed = isText(block) || isReasoning(block) || repeatsACall(block)
                     || block["type"].is("redacted_thinking") || block["type"].is("signature_delta");
    if (!isUsed && block["type"].isString())
        reportUnused(output, "A message's block of the type " + inQuotes(block["type"].string()));
}

bool repeatsACall(const Json &block)
{
    constexpr auto types = std::to_array<std::string_view>(
        {"tool_call", "tool_call_chunk", "invalid_tool_call", "tool_use", "input_json_delta", "function_call",
         "functionCall", "custom_tool_call"});
    return isAmong(block["type"].string(), types);
}

bool isText(const Json &block)
{
    constexpr auto types = std::to_array<std::string_view>(
        {"text", "text-delta", "text_delta", "input_text", "output_text", "refusal"});
    return block.isString() || isAmong(block["type"].string(), types)
        || (!block["type"].exists() && block["text"].isString());
}

const std::string &textOfBlock(const Json &block)
{
    return (block.isString() ? block : either(block, "text", "refusal")).string();
}

std::string plainTextOf(const Json &content)
{
    std::string text = content.string();
    for (const Json &block : content.items()) {
        if (isText(block))
            appendText(text, textOfBlock(block));
    }
    return text;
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
    std::string text = block["reasoning_content"]["text"].string();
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
