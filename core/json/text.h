#pragma once

#include <span>
#include <string>
#include <string_view>

// Strings in the core are WTF-8: UTF-8 that may also hold half of a surrogate pair, since a
// JavaScript agent can cut an emoji in two between deltas.
namespace sightglass {

/// Appends `more`, joining a pair that was cut at the seam. Returns whether it joined one, which
/// rewrites the last three bytes of `text`.
bool appendText(std::string &text, std::string_view more);
void appendCodePoint(std::string &text, char32_t codePoint);

/// Whether the byte is a later one of a character, so that text must not be cut before it.
constexpr bool continuesCharacter(unsigned char byte)
{
    return (byte & 0xC0) == 0x80;
}

bool isValidUtf8(std::string_view bytes);
/// Replaces each half pair, and each byte that is not UTF-8, with U+FFFD.
std::string toValidUtf8(std::string_view bytes);

std::string_view trimmed(std::string_view text);
/// Without the whitespace at its start, as JavaScript defines that.
std::string_view afterWhitespace(std::string_view text);
/// At most `maxBytes` of `text`, cut between characters, and an ellipsis if that was not all.
std::string abbreviated(std::string_view text, size_t maxBytes);
/// For abbreviating a first message that stands for its thread.
inline constexpr size_t longestTitle = 200;
/// An id or name in quotation marks, short enough for a sentence.
std::string inQuotes(std::string_view text);
std::string toLowerAscii(std::string_view text);
bool isAmong(std::string_view word, std::span<const std::string_view> words);

} // namespace sightglass
