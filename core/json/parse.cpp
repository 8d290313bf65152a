#include "core/json/json.h"
#include "core/json/splice.h"
#include "core/json/text.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace sightglass {
namespace {

namespace ondemand = simdjson::ondemand;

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

/// How many bytes come before the next quote or backslash. The padding of the buffer lets it read past that.
size_t plainSize(const char *text)
{
    static_assert(std::endian::native == std::endian::little);
    constexpr uint64_t eachByte = 0x0101010101010101;
    const auto zeroBytes = [](uint64_t word) { return (word - eachByte) & ~word & (eachByte << 7); };
    for (size_t size = 0;; size += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, text + size, sizeof word);
        if (const uint64_t found = zeroBytes(word ^ (eachByte * '"')) | zeroBytes(word ^ (eachByte * '\\')))
            return size + std::countr_zero(found) / 8;
    }
}

// simdjson has found the closing quote and checked the UTF-8, but would refuse half a surrogate pair.
bool readString(const char *cursor, std::string &text)
{
    size_t size = plainSize(cursor);
    if (cursor[size] == '"') {
        text.append(cursor, size);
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
            return true;
        }
        if (!copyEscape(cursor, out))
            return false;
    }
}

/// Builds our value from On-Demand's raw tokens, which keep what its typed getters would lose.
class Builder
{
public:
    Builder(const char *text, std::span<const Splice> splices)
        : m_text(text)
        , m_splices(splices)
    {
    }

    bool hasUsedSplices() const { return m_splices.empty(); }

    simdjson::error_code read(ondemand::value value, Json &out, int depth)
    {
        auto type = ondemand::json_type::null;
        SIMDJSON_TRY(value.type().get(type));
        if (type != ondemand::json_type::array && type != ondemand::json_type::object)
            return readScalar(value.raw_json_token(), out, depth);
        if (depth >= Json::maxDepth)
            return simdjson::DEPTH_ERROR;
        return type == ondemand::json_type::array ? readArray(value, out, depth)
                                                  : readObject(value, out, depth);
    }

private:
    simdjson::error_code readScalar(std::string_view token, Json &out, int depth)
    {
        if (token.starts_with('"')) {
            // On-Demand would take a string before a colon for a key, and skip what follows it unread.
            if (*std::to_address(token.end()) == ':')
                return simdjson::TAPE_ERROR;
            return readString(token.data() + 1, out.editString()) ? simdjson::SUCCESS
                                                                  : simdjson::STRING_ERROR;
        }
        if (!m_splices.empty() && token.data() == m_text + m_splices.front().offset) {
            const Splice &splice = m_splices.front();
            m_splices = m_splices.subspan(1);
            out = splice.value;
            return depth + splice.depth > Json::maxDepth ? simdjson::DEPTH_ERROR : simdjson::SUCCESS;
        }
        token = trimmed(token);
        if (token == "true" || token == "false")
            out = token == "true";
        else if (token == "null")
            out = nullptr;
        else if (isJsonNumber(token))
            out = Json::number(token);
        else
            return simdjson::TAPE_ERROR;
        return simdjson::SUCCESS;
    }

    simdjson::error_code readArray(ondemand::value value, Json &out, int depth)
    {
        ondemand::array array;
        SIMDJSON_TRY(value.get_array().get(array));
        std::vector<Json> items;
        for (auto element : array) {
            SIMDJSON_TRY(element.error());
            SIMDJSON_TRY(read(element.value_unsafe(), items.emplace_back(), depth + 1));
        }
        out = Json::array(std::move(items));
        return simdjson::SUCCESS;
    }

    simdjson::error_code readObject(ondemand::value value, Json &out, int depth)
    {
        ondemand::object object;
        SIMDJSON_TRY(value.get_object().get(object));
        constexpr size_t usualMemberCount = 4;
        std::vector<Json::Member> members;
        members.reserve(usualMemberCount);
        for (auto result : object) {
            SIMDJSON_TRY(result.error());
            ondemand::field &field = result.value_unsafe();
            Json::Member &member = members.emplace_back();
            if (!readString(field.key().raw(), member.key))
                return simdjson::STRING_ERROR;
            SIMDJSON_TRY(read(field.value(), member.value, depth + 1));
        }
        out = Json::object(std::move(members));
        return simdjson::SUCCESS;
    }

    const char *m_text;
    std::span<const Splice> m_splices;
};

Error describe(simdjson::error_code code)
{
    switch (code) {
    case simdjson::DEPTH_ERROR:
        return {"it is nested more than " + std::to_string(Json::maxDepth) + " levels deep"};
    case simdjson::UTF8_ERROR:
        return {"it is not UTF-8"};
    case simdjson::UNCLOSED_STRING:
        return {"a string is never closed"};
    case simdjson::STRING_ERROR:
        return {"a string has an invalid escape"};
    case simdjson::UNESCAPED_CHARS:
        return {"a string has a raw line break or control character"};
    case simdjson::EMPTY:
        return {"it is empty"};
    default:
        return {"a value, comma or bracket is missing or out of place"};
    }
}

struct Scratch {
    /// Inside brackets a scalar needs no special case, and anything after the value is noticed.
    simdjson::simdjson_result<ondemand::document> openInBrackets(std::string_view text)
    {
        const size_t length = text.size() + 2;
        if (buffer.size() < length + simdjson::SIMDJSON_PADDING)
            buffer.resize(length + simdjson::SIMDJSON_PADDING);
        buffer[0] = '[';
        text.copy(&buffer[1], text.size());
        buffer[length - 1] = ']';
        buffer[length] = '\0';
        return parser.iterate(buffer.data(), length, buffer.size());
    }

    ondemand::parser parser;
    std::string buffer;
};

Scratch &keptScratch()
{
    thread_local Scratch scratch;
    return scratch;
}

/// The buffers grow to the largest document that they have seen, so a large one gets its own.
auto withScratchFor(std::string_view text, const auto &work)
{
    constexpr size_t largestKept = 4 << 20;
    if (text.size() <= largestKept)
        return work(keptScratch());
    Scratch own;
    return work(own);
}

simdjson::error_code parseInto(std::string_view text, Json &out, std::span<const Splice> splices = {})
{
    return withScratchFor(text, [&](Scratch &scratch) {
        ondemand::document document;
        ondemand::array wrapper;
        SIMDJSON_TRY(scratch.openInBrackets(text).get(document));
        SIMDJSON_TRY(document.get_array().get(wrapper));
        Builder builder(&scratch.buffer[1], splices);
        for (auto element : wrapper) {
            SIMDJSON_TRY(element.error());
            if (out.exists())
                return simdjson::TAPE_ERROR;
            SIMDJSON_TRY(builder.read(element.value_unsafe(), out, 0));
        }
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS || !builder.hasUsedSplices())
            return simdjson::TAPE_ERROR;
        return out.exists() ? simdjson::SUCCESS : simdjson::EMPTY;
    });
}

} // namespace

Result<Json> Json::parse(std::string_view text)
{
    Json json;
    if (const simdjson::error_code code = parseInto(text, json))
        return describe(code);
    return json;
}

Json Json::parseOrAbsent(std::string_view text)
{
    return parseSpliced(text, {});
}

Json parseSpliced(std::string_view text, std::span<const Splice> splices)
{
    Json json;
    if (parseInto(text, json, splices))
        json = {};
    return json;
}

std::optional<double> Json::toDouble() const
{
    const std::string_view text = digits();
    if (text.empty())
        return std::nullopt;
    int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (error == std::errc() && end == text.data() + text.size() && text != "-0")
        return static_cast<double>(whole);
    // strtod() follows the locale, and not every standard library has from_chars() for fractions.
    return withScratchFor(text, [&](Scratch &scratch) {
        double value = 0;
        auto document = scratch.openInBrackets(text);
        return document.at(0).get(value) ? std::nullopt : std::optional(value);
    });
}

} // namespace sightglass
