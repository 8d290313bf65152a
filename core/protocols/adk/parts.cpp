#include "core/protocols/adk/parts.h"

#include "core/events/message.h"
#include "core/journal/base64.h"
#include "core/json/text.h"
#include "core/surfaces/envelope.h"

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

/// It is spelled in more than one way.
bool isA2uiType(const Json &mimeType)
{
    return mimeType.string().find("a2ui") != std::string::npos;
}

Json attachmentOf(const extension::Media &media)
{
    const std::string &mimeType = media.mimeType;
    const std::string family = mimeType.substr(0, mimeType.find('/'));
    return Json::object(
        {{"type", family == "image" || family == "audio" || family == "video" ? family : "document"},
         {"source", Json::object({{"type", media.base64 ? "data" : "url"},
                                  {"value", media.base64 ? *media.base64 : *media.location},
                                  {"mimeType", mimeType}})},
         {"metadata", media.name.empty() ? Json() : Json::object({{"filename", media.name}})}});
}

} // namespace

std::optional<extension::Media> mediaIn(const Json &part)
{
    const bool isInline = part["inlineData"].isObject();
    const Json &blob = part[isInline ? "inlineData" : "fileData"];
    if (!blob.isObject())
        return {};
    extension::Media media{blob["mimeType"].isString() ? blob["mimeType"].string()
                                                       : "application/octet-stream",
                           blob["displayName"].string()};
    if (isInline)
        media.base64 = inStandardAlphabet(blob["data"].string());
    else
        media.location = blob["fileUri"].string();
    return media;
}

Json dataIn(const Json &part)
{
    constexpr std::string_view opening = "<a2a_datapart_json>";
    constexpr std::string_view closing = "</a2a_datapart_json>";
    const Json &mimeType = part["inlineData"]["mimeType"];
    if (!mimeType.is("text/plain") && !isA2uiType(mimeType))
        return {};
    const std::string text = fromBase64(inStandardAlphabet(part["inlineData"]["data"].string())).value_or("");
    Json dataPart;
    if (text.starts_with(opening) && text.ends_with(closing))
        dataPart =
            Json::parseOrAbsent(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
    else if (isA2uiType(mimeType))
        dataPart = Json::object(
            {{"data", Json::parseOrAbsent(text)}, {"metadata", Json::object({{"mimeType", mimeType}})}});
    return dataPart["data"].hasValue() ? dataPart : Json();
}

Json envelopesInData(const Json &dataPart)
{
    const Json &data = dataPart["data"];
    const std::vector<Json> envelopes = a2ui::envelopesIn(data).value_or(std::vector{data});
    const bool isA2ui =
        isA2uiType(dataPart["metadata"]["mimeType"]) || std::ranges::any_of(envelopes, a2ui::isEnvelope);
    return isA2ui ? Json::array(envelopes) : Json();
}

bool isEmptyPart(const Json &part)
{
    return part.isObject() && std::ranges::all_of(part.members(), [](const Json::Member &member) {
               return !member.value.hasValue() || member.key.starts_with("thought")
                   || member.key == "partMetadata";
           });
}

bool isUsableFromUser(const Json &part)
{
    return part["text"].isString() || part["functionResponse"].isObject() || part["inlineData"].isObject()
        || part["fileData"].isObject() || isEmptyPart(part);
}

std::string describePart(const Json &part)
{
    const auto members = part.members();
    const auto first = std::ranges::find_if(members, &Json::hasValue, &Json::Member::value);
    return first == members.end() ? "A part" : "A part with " + inQuotes(first->key);
}

Json userMessageOf(std::span<const Json> parts, const std::string &id)
{
    Json content = Json::array();
    bool hasAttachments = false;
    for (const Json &part : parts) {
        if (part["text"].isString()) {
            content.append(Json::object({{"type", "text"}, {"text", part["text"]}}));
        } else if (const Json dataPart = dataIn(part); dataPart.exists()) {
            // Such as the press of a surface's button, which is recognised by its JSON.
            content.append(Json::object({{"type", "text"}, {"text", dataPart["data"].toText()}}));
        } else if (const auto media = mediaIn(part)) {
            content.append(attachmentOf(*media));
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

bool asksForConfirmation(const Json &response)
{
    return response["error"].string().starts_with("This tool call requires confirmation");
}

} // namespace sightglass::adk
