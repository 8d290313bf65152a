#pragma once

#include "core/debugger/pseudonyms.h"
#include "core/events/vocabulary.h"

namespace sightglass {

/// Replaces the words of a string, and leaves its spaces and punctuation. The same string always becomes the
/// same, and an id the same wherever it stands: alone, as a key, in a path or inside another id.
///
/// Names and short values get pseudonyms, so that those which differ still do. Running text only gets the
/// letter x, since a word-for-word cipher of much text can be read. JSON in a string, finished or not, is
/// masked as JSON.
class TextMask
{
public:
    enum class Use {
        Word, ///< It stands where a protocol may look for one of its words.
        Content,
        Pattern, ///< A regular expression, which must stay as valid as it was.
    };

    /// A number below `listLength` stays if it is a key or part of a path, since it may be a position.
    TextMask(std::span<const Vocabulary *const> vocabularies, size_t listLength);
    TextMask(const TextMask &) = delete;
    TextMask &operator=(const TextMask &) = delete;

    std::string key(std::string_view text);
    std::string value(std::string_view text, Use use = Use::Word);
    std::string number(std::string_view digits);
    /// For the value of that member.
    Use useUnder(std::string_view key) const;

private:
    enum class Reading { Name, Short, Prose };

    bool isWord(std::string_view text) const;
    bool isPosition(std::string_view text) const;
    std::string pointer(std::string_view text);
    std::string takeJson(std::string_view &text, Use use);
    std::optional<std::string> takeString(std::string_view &text, Use &use);
    std::string plain(std::string_view text, Reading reading);
    void markPhrases(std::string_view text, std::vector<bool> &isKept) const;
    void markWords(std::string_view text, size_t offset, std::vector<bool> &isKept) const;

    StringSet m_words;
    std::vector<std::string_view> m_phrases;
    size_t m_listLength;
    Pseudonyms m_pseudonyms;
    int m_quotingDepth = 0;
};

/// Whether a member of that name holds what somebody said.
bool holdsSpeech(std::string_view key);

} // namespace sightglass
