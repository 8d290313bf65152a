#include "core/events/legacy.h"

#include "core/events/rules.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr auto successors = std::to_array<std::pair<std::string_view, EventType>>({
    {"THINKING_START", EventType::ReasoningStart},
    {"THINKING_END", EventType::ReasoningEnd},
    {"THINKING_TEXT_MESSAGE_START", EventType::ReasoningMessageStart},
    {"THINKING_TEXT_MESSAGE_CONTENT", EventType::ReasoningMessageContent},
    {"THINKING_TEXT_MESSAGE_END", EventType::ReasoningMessageEnd},
});

bool isBinary(const Json &part)
{
    return part["type"].is("binary");
}

Json mediaPartFor(const Json &binary)
{
    const bool hasData = !binary["data"].string().empty();
    if (!hasData && binary["url"].string().empty())
        return {};
    const Json &mimeType = binary[binary["mimeType"].exists() ? "mimeType" : "mime_type"];
    const std::string family = mimeType.string().substr(0, mimeType.string().find('/'));
    const bool named = binary["filename"].isString();
    return Json::object({
        {"type", family == "image" || family == "audio" || family == "video" ? family : "document"},
        {"source", Json::object({{"type", hasData ? "data" : "url"},
                                 {"value", binary[hasData ? "data" : "url"]},
                                 {"mimeType", mimeType}})},
        {"metadata", named ? Json::object({{"filename", binary["filename"]}}) : Json()},
    });
}

} // namespace

std::optional<EventType> ThinkingTranslator::translate(Json &frame, ProblemLog &problems)
{
    const std::string &name = frame["type"].string();
    const auto successor = std::ranges::find(successors, name, [](const auto &pair) { return pair.first; });
    if (successor == successors.end())
        return std::nullopt;
    const EventType type = successor->second;
    problems.report(rules::legacyThinking, name + " is retired.");

    m_spanCount += type == EventType::ReasoningStart ? 1 : 0;
    m_messageCount += type == EventType::ReasoningMessageStart ? 1 : 0;
    const bool isSpan = type == EventType::ReasoningStart || type == EventType::ReasoningEnd;
    frame.set("type", nameOf(type));
    frame.set("messageId", isSpan ? "thinking-span-" + std::to_string(m_spanCount)
                                  : "thinking-" + std::to_string(m_messageCount));
    if (type == EventType::ReasoningMessageStart)
        frame.set("role", "reasoning");
    if (const Json title = type == EventType::ReasoningStart ? frame.take("title") : Json(); title.hasValue())
        problems.report(rules::lossyTranslation,
                        "The title " + inQuotes(title.toText())
                            + " of THINKING_START has no place in REASONING_START.",
                        "title");
    return type;
}

Json upgradeBinaryParts(const Json &parts, ProblemLog &problems)
{
    if (std::ranges::none_of(parts.items(), isBinary))
        return {};
    Json upgraded = Json::array();
    for (const Json &part : parts.items()) {
        if (!isBinary(part)) {
            upgraded.append(part);
            continue;
        }
        problems.report(rules::legacyBinaryPart, "A message has a part of the retired type \"binary\".");
        const Json media = mediaPartFor(part);
        const auto isSame = [&](const Json &other) {
            return other["type"] == media["type"] && other["source"] == media["source"];
        };
        if (!media.exists())
            problems.report(rules::lossyTranslation, "A binary part has neither data nor a URL.", "binary");
        else if (std::ranges::none_of(parts.items(), isSame))
            upgraded.append(media);
    }
    return upgraded;
}

} // namespace sightglass
