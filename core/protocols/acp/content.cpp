#include "core/protocols/acp/content.h"

#include "core/json/text.h"
#include "core/transformers/attachments.h"

namespace sightglass::acp {

std::optional<std::string> textIn(const Json &block)
{
    const Json &text = block["type"].is("resource") ? block["resource"]["text"] : block["text"];
    return text.isString() ? std::optional(text.string()) : std::nullopt;
}

std::optional<extension::Media> mediaIn(const Json &block)
{
    const bool isEmbedded = block["type"].is("resource");
    const Json &file = isEmbedded ? block["resource"] : block;
    const Json &data = file[isEmbedded ? "blob" : "data"];
    const std::string &uri = file["uri"].string();
    if (!data.isString() && uri.empty())
        return std::nullopt;
    extension::Media media{file["mimeType"].isString() ? file["mimeType"].string()
                                                       : "application/octet-stream",
                           file["name"].isString() ? file["name"].string() : uri.substr(uri.rfind('/') + 1)};
    (data.isString() ? media.base64 : media.location) = data.isString() ? data.string() : uri;
    return media;
}

Json contentOf(std::span<const Json> blocks)
{
    std::string words;
    Json parts = Json::array();
    for (const Json &block : blocks) {
        if (const std::optional<extension::Media> media = mediaIn(block))
            parts.append(attachmentOf(*media));
        else
            appendText(words, textIn(block).value_or(block.serialize()));
    }
    if (parts.size() == 0)
        return words;
    if (!words.empty())
        parts.insertItem(0, Json::object({{"type", "text"}, {"text", words}}));
    return parts;
}

std::string_view takeAgentsNote(std::string_view &text)
{
    // Gemini CLI's, and then those of Claude Code.
    constexpr auto wrappers = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"<session_context>", "</session_context>"},
        {"[Function Response: ", "]"},
        {"<system-reminder>", "</system-reminder>"},
        {"<local-command-stdout>", "</local-command-stdout>"},
    });
    for (const auto &[opening, closing] : wrappers) {
        const size_t end = text.starts_with(opening) ? text.find(closing) : std::string_view::npos;
        if (end == std::string_view::npos)
            continue;
        const std::string_view note = text.substr(0, end + closing.size());
        text = afterWhitespace(text.substr(note.size()));
        return note;
    }
    return {};
}

} // namespace sightglass::acp
