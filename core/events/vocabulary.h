#pragma once

#include "core/json/json.h"
#include "core/json/string_map.h"

namespace sightglass {

/// What a reader needs to find as it was sent. A masked export replaces everything else.
struct Vocabulary {
    /// An object that belongs to a text which comes in pieces.
    struct StreamPart {
        std::string stream; ///< Empty for the one before.
        bool holdsPieces = true; ///< Otherwise the text is over, and a later piece begins another.
    };

    /// Names of members and whole values, with spaces between. Case and underscores do not matter.
    std::string_view words;
    /// What is looked for inside text, in lower case.
    std::span<const std::string_view> phrases;
    /// Whether the number or time at `path` is the protocol's own count, position or clock. A path is as
    /// "usage/inputtokens": keys in lower case without underscores, and nothing for lists. A header's is
    /// "header/NAME".
    bool (*isMeasure)(const Json &frame, std::string_view path) = nullptr;
    /// For any object in a frame. `frameName` is SSE's `event` field.
    std::optional<StreamPart> (*streamPartOf)(std::string_view frameName, const Json &object) = nullptr;
    /// Whether that member is text in base64, whose shape matters.
    bool (*holdsBase64Text)(const Json &object, std::string_view key) = nullptr;
    /// A member that holds pieces of text, besides those with the usual names, such as "delta".
    std::string_view pieceKey;
};

/// A "*" at the start of a pattern stands for anything, and one at its end for one key.
bool matchesAny(std::string_view path, std::initializer_list<std::string_view> patterns);
/// In lower case and without underscores, so that "tool_call_id" is "toolCallId".
std::string spellingOf(std::string_view word);
/// Each in that spelling.
StringSet wordsOf(std::span<const Vocabulary *const> vocabularies);

/// AG-UI's events and messages, which every protocol may carry.
extern const Vocabulary eventVocabulary;

} // namespace sightglass
