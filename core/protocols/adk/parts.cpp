#include "core/protocols/adk/parts.h"

#include "core/events/message.h"
#include "core/journal/base64.h"
#include "core/json/text.h"
#include "core/surfaces/envelope.h"
#include "core/transformers/attachments.h"

#include <algorithm>

namespace sightglass::adk {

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
    if (!mimeType.is("text/plain") && !a2ui::isEnvelopeType(mimeType.string()))
        return {};
    const std::string text = fromBase64(inStandardAlphabet(part["inlineData"]["data"].string())).value_or("");
    Json dataPart;
    if (text.starts_with(opening) && text.ends_with(closing))
        dataPart =
            Json::parseOrAbsent(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
    else if (a2ui::isEnvelopeType(mimeType.string()))
        dataPart = Json::object(
            {{"data", Json::parseOrAbsent(text)}, {"metadata", Json::object({{"mimeType", mimeType}})}});
    return dataPart["data"].hasValue() ? dataPart : Json();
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

} // namespace sightglass::adk
