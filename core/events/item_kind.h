#pragma once

#include "core/events/event.h"
#include "core/events/rules.h"

#include <array>

namespace sightglass {

/// One of the things that a stream opens, fills and closes by id.
struct ItemKind {
    size_t index;
    std::string_view noun;
    std::string_view idKey;
    EventType start;
    std::optional<EventType> content;
    EventType end;
    std::optional<EventType> chunk;
    const CheckRule &alreadyOpen;
    const CheckRule &notOpen;
    const CheckRule &unclosed;

    Event make(EventType type, const std::string &id, const std::string &owner) const
    {
        return Event::make(type, {{std::string(idKey), id}, {"subagentRunId", Json::unlessEmpty(owner)}});
    }
};

inline constexpr ItemKind textItem{0,
                                   "text message",
                                   "messageId",
                                   EventType::TextMessageStart,
                                   EventType::TextMessageContent,
                                   EventType::TextMessageEnd,
                                   EventType::TextMessageChunk,
                                   rules::textAlreadyOpen,
                                   rules::textNotOpen,
                                   rules::textUnclosed};
inline constexpr ItemKind callItem{1,
                                   "tool call",
                                   "toolCallId",
                                   EventType::ToolCallStart,
                                   EventType::ToolCallArgs,
                                   EventType::ToolCallEnd,
                                   EventType::ToolCallChunk,
                                   rules::toolCallAlreadyOpen,
                                   rules::toolCallNotOpen,
                                   rules::toolCallUnclosed};
inline constexpr ItemKind reasoningItem{2,
                                        "reasoning message",
                                        "messageId",
                                        EventType::ReasoningMessageStart,
                                        EventType::ReasoningMessageContent,
                                        EventType::ReasoningMessageEnd,
                                        EventType::ReasoningMessageChunk,
                                        rules::reasoningAlreadyOpen,
                                        rules::reasoningNotOpen,
                                        rules::reasoningUnclosed};
inline constexpr ItemKind spanItem{3,
                                   "reasoning span",
                                   "messageId",
                                   EventType::ReasoningStart,
                                   std::nullopt,
                                   EventType::ReasoningEnd,
                                   std::nullopt,
                                   rules::spanAlreadyOpen,
                                   rules::spanNotOpen,
                                   rules::spanUnclosed};

inline constexpr std::array itemKinds = {&textItem, &callItem, &reasoningItem, &spanItem};

/// The kind of item that events of this type belong to, or null.
constexpr const ItemKind *itemKindOf(EventType type)
{
    for (const ItemKind *kind : itemKinds) {
        if (type == kind->start || type == kind->content || type == kind->end || type == kind->chunk)
            return kind;
    }
    return nullptr;
}

} // namespace sightglass
