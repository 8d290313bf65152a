#pragma once

#include "core/json/string_map.h"
#include "core/transformers/transformer.h"

#include <set>

namespace sightglass {

/// Overwrites content, and leaves what holds a conversation together: members' names, ids, the protocol's
/// words, and the names of tools and steps.
///
/// It works character by character, so pieces that are masked apart join up to the masked whole, and a
/// secret is hidden wherever it was cut.
class ContentMask
{
public:
    /// `names` are those of the tools, steps and subagents that the journal has.
    ContentMask(const Protocol &protocol, std::set<std::string, std::less<>> names);

    /// JSON stays JSON; anything else is masked as text.
    std::string maskDocument(std::string_view text);
    Json mask(const Json &value);

    /// The words that were left readable, ids aside.
    const std::set<std::string> &readableWords() const { return m_readable; }

private:
    /// Where the arguments of a call, which come as pieces of JSON, have got to.
    struct Arguments {
        std::string mask(std::string_view piece);

        std::string seen;
        std::string literal;
        int depth = 0;
        int hexDigitsLeft = 0;
        bool isInString = false;
        bool isEscaped = false;
    };

    Json maskMember(const Json &object, const std::string &key, const Json &value);
    Json maskPayload(const Json &value);
    Json maskArguments(const Json &object, const Json &value);
    bool isStructural(std::string_view key) const;

    const Protocol &m_protocol;
    std::set<std::string, std::less<>> m_names;
    std::set<std::string> m_readable;
    StringMap<Arguments> m_arguments;
};

/// Letters become x, digits 1 and other scripts dots. Spaces and punctuation stay.
std::string maskedText(std::string_view text);

} // namespace sightglass
