#include "core/json/text.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr size_t surrogateSize = 3;

unsigned byteAt(std::string_view text, size_t index)
{
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
}

/// The UTF-16 surrogate that `text` starts with, or 0.
char32_t leadingSurrogate(std::string_view text)
{
    if (byteAt(text, 0) != 0xED || (byteAt(text, 1) & 0xE0) != 0xA0 || !continuesCharacter(byteAt(text, 2)))
        return 0;
    return 0xD000 | ((byteAt(text, 1) & 0x3F) << 6) | (byteAt(text, 2) & 0x3F);
}

/// The size of the well-formed character that `text` starts with, or 0 (Unicode table 3-7).
size_t characterSize(std::string_view text)
{
    const unsigned lead = byteAt(text, 0);
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (byteAt(text, 1) < lowest || byteAt(text, 1) > highest)
        return 0;
    const size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t index = 2; index < size; ++index) {
        if (!continuesCharacter(byteAt(text, index)))
            return 0;
    }
    return size;
}

size_t validPrefixSize(std::string_view bytes)
{
    size_t valid = 0;
    while (valid < bytes.size()) {
        const size_t size = characterSize(bytes.substr(valid));
        if (size == 0)
            break;
        valid += size;
    }
    return valid;
}

/// If `text` ends with the first half of a pair and `more` starts with the second, completes it in `text`.
bool joinPair(std::string &text, std::string_view more)
{
    if (text.size() < surrogateSize)
        return false;
    const char32_t high = leadingSurrogate(std::string_view(text).substr(text.size() - surrogateSize));
    const char32_t low = leadingSurrogate(more);
    if (high < 0xD800 || high >= 0xDC00 || low < 0xDC00)
        return false;
    text.resize(text.size() - surrogateSize);
    appendCodePoint(text, 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00));
    return true;
}

} // namespace

bool appendText(std::string &text, std::string_view more)
{
    const bool joins = more.starts_with('\xED') && joinPair(text, more);
    text += more.substr(joins ? surrogateSize : 0);
    return joins;
}

void appendCodePoint(std::string &text, char32_t codePoint)
{
    if (codePoint < 0x80) {
        text += static_cast<char>(codePoint);
        return;
    }
    const int continuations = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80 >> continuations) | (codePoint >> (6 * continuations)));
    for (int left = continuations - 1; left >= 0; --left)
        text += static_cast<char>(0x80 | ((codePoint >> (6 * left)) & 0x3F));
}

std::string toValidUtf8(std::string_view bytes)
{
    if (isValidUtf8(bytes))
        return std::string(bytes);
    std::string text;
    for (;;) {
        const size_t valid = validPrefixSize(bytes);
        text += bytes.substr(0, valid);
        bytes.remove_prefix(valid);
        if (bytes.empty())
            return text;
        appendCodePoint(text, 0xFFFD);
        bytes.remove_prefix(leadingSurrogate(bytes) ? surrogateSize : 1);
    }
}

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char each) {
        return each == ' ' || each == '\t' || each == '\r' || each == '\n';
    };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view afterWhitespace(std::string_view text)
{
    constexpr auto spaces = std::to_array<std::string_view>(
        {"\t",     "\n",     "\v",     "\f",     "\r",     " ",      "\u00A0", "\u1680", "\u2000",
         "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009",
         "\u200A", "\u2028", "\u2029", "\u202F", "\u205F", "\u3000", "\uFEFF"});
    while (!text.empty() && static_cast<signed char>(text.front()) <= ' ') {
        const auto space = std::ranges::find_if(spaces, [&](auto each) { return text.starts_with(each); });
        if (space == spaces.end())
            break;
        text.remove_prefix(space->size());
    }
    return text;
}

std::string abbreviated(std::string_view text, size_t maxBytes)
{
    if (text.size() <= maxBytes)
        return std::string(text);
    while (maxBytes > 0 && continuesCharacter(byteAt(text, maxBytes)))
        --maxBytes;
    return std::string(text.substr(0, maxBytes)) + "…";
}

std::string inQuotes(std::string_view text)
{
    constexpr size_t longestName = 80;
    return '"' + abbreviated(text, longestName) + '"';
}

std::string toLowerAscii(std::string_view text)
{
    std::string lower(text);
    for (char &character : lower) {
        if (character >= 'A' && character <= 'Z')
            character += 'a' - 'A';
    }
    return lower;
}

bool isAmong(std::string_view word, std::span<const std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

} // namespace sightglass
