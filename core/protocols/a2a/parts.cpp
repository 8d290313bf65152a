#include "core/protocols/a2a/parts.h"

#include "core/events/message.h"
#include "core/journal/base64.h"
#include "core/protocols/a2a/wire.h"
#include "core/transformers/attachments.h"

namespace sightglass::a2a {
namespace {

std::optional<std::string> firstTextOf(const Json &object, std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (const Json &member = memberOf(object, name); member.isString())
            return member.string();
    }
    return std::nullopt;
}

std::string mediaTypeIn(const Json &object)
{
    return firstTextOf(object, {"mediaType", "mimeType"}).value_or("");
}

Part readPart(const Json &part)
{
    using enum Part::Kind;
    const Json &metadata = part["metadata"];
    if (part["text"].isString())
        return {metadata["adk_thought"].isTrue() ? Thought : Text, part["text"]};
    if (part["file"].isObject())
        return {File, part["file"]};
    if (part["raw"].isString() || part["url"].isString())
        return {File, part};
    if (!part["data"].hasValue())
        return {Unknown, part};
    const bool isWrapped =
        !part["kind"].exists() && part["data"].size() == 1 && part["data"]["data"].isObject();
    const Json &data = isWrapped ? part["data"]["data"] : part["data"];
    const Json &type = metadata["adk_type"];
    return {type.is("function_call")       ? Call
            : type.is("function_response") ? Result
                                           : Data,
            data, mediaTypeIn(mediaTypeIn(metadata).empty() ? part : metadata),
            metadata["adk_is_long_running"].isTrue()};
}

} // namespace

std::vector<Part> partsOf(const Json &holder)
{
    std::vector<Part> parts;
    for (const Json &part : holder[holder["parts"].exists() ? "parts" : "content"].items())
        parts.push_back(readPart(part));
    return parts;
}

std::string wordsIn(const std::vector<Part> &parts)
{
    std::string words;
    for (const Part &part : parts) {
        if (part.kind == Part::Kind::Text)
            words += part.value.string();
    }
    return words;
}

extension::Media mediaOf(const Part &file)
{
    const std::string type = mediaTypeIn(file.value);
    extension::Media media{type.empty() ? "application/octet-stream" : type,
                           firstTextOf(file.value, {"filename", "name"}).value_or("")};
    if (const auto bytes = firstTextOf(file.value, {"raw", "bytes", "fileWithBytes"}))
        media.base64 = inStandardAlphabet(*bytes);
    else
        media.location = firstTextOf(file.value, {"url", "uri", "fileWithUri"}).value_or("");
    return media;
}

Json userMessageOf(const std::vector<Part> &parts, const std::string &id)
{
    Json content = Json::array();
    bool hasFiles = false;
    for (const Part &part : parts) {
        hasFiles |= part.kind == Part::Kind::File;
        // Data may be the press of a surface's button, which is recognised by its JSON.
        if (part.kind != Part::Kind::Result)
            content.append(part.kind == Part::Kind::File
                               ? attachmentOf(mediaOf(part))
                               : Json::object({{"type", "text"}, {"text", part.value.toText()}}));
    }
    if (content.size() == 0)
        return {};
    return Json::object(
        {{"id", id}, {"role", "user"}, {"content", hasFiles ? content : Json(textOf(content))}});
}

} // namespace sightglass::a2a
