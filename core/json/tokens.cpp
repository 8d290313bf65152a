#include "core/json/tokens.h"

#include "core/json/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sightglass::tokens {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isJsonNumber(std::string_view token)
{
    const auto skip = [&](auto... any) {
        const bool found = (token.starts_with(any) || ...);
        token.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto skipDigits = [&] {
        const size_t before = token.size();
        while (!token.empty() && isDigit(token.front()))
            token.remove_prefix(1);
        return token.size() < before;
    };
    skip('-');
    if (!skip('0') && !skipDigits())
        return false;
    if (skip('.') && !skipDigits())
        return false;
    if (skip('e', 'E')) {
        skip('+', '-');
        if (!skipDigits())
            return false;
    }
    return token.empty();
}

/// Takes a \u escape from `cursor`, if one is there.
std::optional<char32_t> takeUnit(const char *&cursor)
{
    constexpr int size = 6;
    unsigned unit = 0;
    if (cursor[0] != '\\' || cursor[1] != 'u'
        || std::from_chars(cursor + 2, cursor + size, unit, 16).ptr != cursor + size)
        return std::nullopt;
    cursor += size;
    return unit;
}

/// Moves both pointers past what it has read and written.
bool copyEscape(const char *&cursor, char *&out)
{
    static constexpr auto meanings = [] {
        constexpr std::string_view letters = "\"\\/bfnrt";
        std::array<char, 256> table{};
        for (size_t index = 0; index < letters.size(); ++index)
            table.at(letters[index]) = "\"\\/\b\f\n\r\t"[index];
        return table;
    }();
    if (const char meaning = meanings[static_cast<unsigned char>(cursor[1])]) {
        *out++ = meaning;
        cursor += 2;
        return true;
    }
    // Neighbours are taken together, since two may be the halves of a pair.
    std::string text;
    while (const std::optional<char32_t> unit = takeUnit(cursor)) {
        std::string encoded;
        appendCodePoint(encoded, *unit);
        appendText(text, encoded);
    }
    out = std::ranges::copy(text, out).out;
    return !text.empty();
}

} // namespace

bool takeString(const char *&cursor, std::string &text)
{
    size_t size = plainSize(cursor);
    if (cursor[size] == '"') {
        text.append(cursor, size);
        cursor += size + 1;
        return true;
    }
    while (cursor[size] == '\\')
        size += 2 + plainSize(cursor + size + 2);
    text.resize(size);
    for (char *out = text.data();;) {
        const size_t plain = plainSize(cursor);
        out = std::copy_n(cursor, plain, out);
        cursor += plain;
        if (*cursor == '"') {
            text.resize(out - text.data());
            ++cursor;
            return true;
        }
        if (!copyEscape(cursor, out))
            return false;
    }
}

bool readWord(std::string_view word, Json &value)
{
    if (isJsonNumber(word))
        value = Json::number(word);
    else if (word == "true" || word == "false")
        value = word == "true";
    else if (word == "null")
        value = nullptr;
    else
        return false;
    return true;
}

} // namespace sightglass::tokens
