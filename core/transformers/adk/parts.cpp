#include "core/transformers/adk/parts.h"

#include "core/events/message.h"

#include <algorithm>

namespace sightglass::adk {
namespace {

/// Python writes the URL-safe alphabet.
std::string inStandardAlphabet(std::string base64)
{
    constexpr size_t quantum = 4;
    std::ranges::replace(base64, '-', '+');
    std::ranges::replace(base64, '_', '/');
    return base64.append((quantum - base64.size() % quantum) % quantum, '=');
}

Json attachmentOf(const Json &media)
{
    const std::string &mimeType = media["mimeType"].string();
    const std::string family = mimeType.substr(0, mimeType.find('/'));
    const bool isInline = media["base64"].exists();
    return Json::object(
        {{"type", family == "image" || family == "audio" || family == "video" ? family : "document"},
         {"source", Json::object({{"type", isInline ? "data" : "url"},
                                  {"value", media[isInline ? "base64" : "location"]},
                                  {"mimeType", mimeType}})},
         {"metadata", media["name"].exists() ? Json::object({{"filename", media["name"]}}) : Json()}});
}

} // namespace

Json mediaIn(const Json &part)
{
    const bool isInline = part["inlineData"].isObject();
    const Json &blob = part[isInline ? "inlineData" : "fileData"];
    if (!blob.isObject())
        return {};
    return Json::object(
        {{"mimeType", blob["mimeType"].isString() ? blob["mimeType"] : "application/octet-stream"},
         {"name", Json::unlessEmpty(blob["displayName"].string())},
         {"base64", isInline ? Json(inStandardAlphabet(blob["data"].string())) : Json()},
         {"location", isInline ? Json() : Json(blob["fileUri"].string())}});
}

Json userMessageOf(std::span<const Json> parts, const std::string &id)
{
    Json content = Json::array();
    bool hasAttachments = false;
    for (const Json &part : parts) {
        if (part["text"].isString()) {
            content.append(Json::object({{"type", "text"}, {"text", part["text"]}}));
        } else if (const Json media = mediaIn(part); media.exists()) {
            content.append(attachmentOf(media));
            hasAttachments = true;
        }
    }
    if (content.size() == 0)
        return {};
    return Json::object(
        {{"id", id}, {"role", "user"}, {"content", hasAttachments ? content : Json(textOf(content))}});
}

Json responsesIn(std::span<const Json> parts)
{
    Json responses;
    for (const Json &part : parts) {
        if (part["functionResponse"].isObject())
            responses.append(part["functionResponse"]);
    }
    return responses;
}

bool isFailure(const Json &response)
{
    return response.size() == 1 && response["error"].isString();
}

} // namespace sightglass::adk
