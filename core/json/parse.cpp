#include "core/json/history_parser.h"
#include "core/json/json.h"
#include "core/json/string_map.h"
#include "core/json/text.h"

#include <simdjson.h>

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
    const auto skip = [&](std::string_view any) {
        const bool found = !token.empty() && any.find(token.front()) != std::string_view::npos;
        token.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto skipDigits = [&] {
        const size_t before = token.size();
        while (!token.empty() && isDigit(token.front()))
            token.remove_prefix(1);
        return token.size() < before;
    };
    skip("-");
    if (!skip("0") && !skipDigits())
        return false;
    if (skip(".") && !skipDigits())
        return false;
    if (skip("eE")) {
        skip("+-");
        if (!skipDigits())
            return false;
    }
    return token.empty();
}

bool appendEscape(std::string &out, const char *&cursor)
{
    constexpr std::string_view escapes = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    if (const size_t which = escapes.find(*cursor); which != std::string_view::npos) {
        out += meanings[which];
        ++cursor;
        return true;
    }
    unsigned unit = 0;
    if (*cursor != 'u' || std::from_chars(cursor + 1, cursor + 5, unit, 16).ptr != cursor + 5)
        return false;
    cursor += 5;
    std::string encoded;
    appendCodePoint(encoded, unit);
    appendText(out, encoded);
    return true;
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
bool readString(const char *cursor, std::string &out)
{
    for (;;) {
        const size_t plain = plainSize(cursor);
        out.append(cursor, plain);
        cursor += plain;
        if (*cursor++ != '\\')
            return true;
        if (!appendEscape(out, cursor))
            return false;
    }
}

/// The objects that have been seen in lists under `key`, by their bytes.
struct SeenItems {
    struct Item {
        Json value;
        std::string_view bytes;
        Item *next = nullptr; ///< What followed it last time, and so most likely will again.
    };

    Item *find(std::string_view bytes, const Item *previous)
    {
        const bool isExpected = previous && previous->next && previous->next->bytes == bytes;
        return isExpected ? previous->next : lookUp(items, bytes);
    }

    Item *add(std::string_view bytes, const Json &value)
    {
        auto &[ownBytes, item] = *items.emplace(bytes, Item{value}).first;
        item.bytes = ownBytes;
        return &item;
    }

    std::string key;
    StringMap<Item> items;
};

/// Builds our value from On-Demand's raw tokens, which keep what its typed getters would lose.
class Builder
{
public:
    explicit Builder(SeenItems *seen)
        : m_seen(seen)
    {
    }

    simdjson::error_code read(ondemand::value value, Json &out, int depth)
    {
        auto type = ondemand::json_type::null;
        SIMDJSON_TRY(value.type().get(type));
        if (type != ondemand::json_type::array && type != ondemand::json_type::object)
            return readScalar(value.raw_json_token(), out);
        if (depth >= Json::maxDepth)
            return simdjson::DEPTH_ERROR;
        return type == ondemand::json_type::array ? readArray(value, out, depth)
                                                  : readObject(value, out, depth);
    }

private:
    static simdjson::error_code readScalar(std::string_view token, Json &out)
    {
        if (token.starts_with('"')) {
            // On-Demand would take a string before a colon for a key, and skip what follows it unread.
            if (*std::to_address(token.end()) == ':')
                return simdjson::TAPE_ERROR;
            // Long text has many escapes, and would otherwise grow again and again.
            constexpr size_t longText = 64;
            std::string &text = out.editString();
            if (token.size() > longText)
                text.reserve(token.size());
            return readString(token.data() + 1, text) ? simdjson::SUCCESS : simdjson::STRING_ERROR;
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

    simdjson::error_code readHistory(ondemand::value value, Json &out, int depth)
    {
        ondemand::array array;
        if (depth + 1 >= Json::maxDepth || value.get_array().get(array))
            return read(value, out, depth);
        std::vector<Json> items;
        SeenItems::Item *previous = nullptr;
        for (auto element : array) {
            SIMDJSON_TRY(element.error());
            SIMDJSON_TRY(readHistoryItem(element.value_unsafe(), items.emplace_back(), depth + 1, previous));
        }
        out = Json::array(std::move(items));
        return simdjson::SUCCESS;
    }

    simdjson::error_code readHistoryItem(ondemand::value value, Json &out, int depth,
                                         SeenItems::Item *&previous)
    {
        // A larger one is mostly one string, which is as quick to copy as to look up.
        constexpr size_t largestKept = 64 << 10;
        ondemand::object object;
        if (value.get_object().get(object))
            return read(value, out, depth);
        std::string_view bytes;
        SIMDJSON_TRY(object.raw_json().get(bytes));
        bytes = bytes.substr(0, bytes.rfind('}') + 1);
        const bool isKept = bytes.size() <= largestKept;
        SeenItems::Item *item = isKept ? m_seen->find(bytes, previous) : nullptr;
        if (item) {
            out = item->value;
        } else {
            SIMDJSON_TRY(object.reset().error());
            SIMDJSON_TRY(readMembers(object, out, depth));
            item = isKept ? m_seen->add(bytes, out) : nullptr;
        }
        if (previous)
            previous->next = item;
        previous = item;
        return simdjson::SUCCESS;
    }

    simdjson::error_code readObject(ondemand::value value, Json &out, int depth)
    {
        ondemand::object object;
        SIMDJSON_TRY(value.get_object().get(object));
        return readMembers(object, out, depth);
    }

    simdjson::error_code readMembers(ondemand::object &object, Json &out, int depth)
    {
        constexpr size_t usualMemberCount = 4;
        std::vector<Json::Member> members;
        members.reserve(usualMemberCount);
        for (auto result : object) {
            SIMDJSON_TRY(result.error());
            ondemand::field &field = result.value_unsafe();
            Json::Member &member = members.emplace_back();
            if (!readString(field.key().raw(), member.key))
                return simdjson::STRING_ERROR;
            const bool isHistory = m_seen && member.key == m_seen->key;
            SIMDJSON_TRY(isHistory ? readHistory(field.value(), member.value, depth + 1)
                                   : read(field.value(), member.value, depth + 1));
        }
        out = Json::object(std::move(members));
        return simdjson::SUCCESS;
    }

    SeenItems *m_seen;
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
    ondemand::parser parser;
    std::string buffer;
};

simdjson::error_code parseIn(Scratch &scratch, std::string_view text, Json &out, SeenItems *seen)
{
    auto &[parser, buffer] = scratch;
    // Inside brackets a scalar needs no special case, and anything after the value is noticed.
    const size_t length = text.size() + 2;
    if (buffer.size() < length + simdjson::SIMDJSON_PADDING)
        buffer.resize(length + simdjson::SIMDJSON_PADDING);
    buffer[0] = '[';
    text.copy(&buffer[1], text.size());
    buffer[length - 1] = ']';
    buffer[length] = '\0';

    ondemand::document document;
    ondemand::array wrapper;
    SIMDJSON_TRY(parser.iterate(buffer.data(), length, buffer.size()).get(document));
    SIMDJSON_TRY(document.get_array().get(wrapper));
    for (auto element : wrapper) {
        SIMDJSON_TRY(element.error());
        if (out.exists())
            return simdjson::TAPE_ERROR;
        SIMDJSON_TRY(Builder(seen).read(element.value_unsafe(), out, 0));
    }
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
        return simdjson::TAPE_ERROR;
    return out.exists() ? simdjson::SUCCESS : simdjson::EMPTY;
}

simdjson::error_code parseInto(std::string_view text, Json &out, SeenItems *seen = nullptr)
{
    // The buffers grow to the largest document that they have seen, so a large one gets its own.
    constexpr size_t largestKept = 4 << 20;
    thread_local Scratch kept;
    if (text.size() <= largestKept)
        return parseIn(kept, text, out, seen);
    Scratch own;
    return parseIn(own, text, out, seen);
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
    Json json;
    return parseInto(text, json) ? Json() : json;
}

struct HistoryParser::Private : SeenItems {
};

HistoryParser::HistoryParser(std::string key)
    : m_private(std::make_unique<Private>(SeenItems{std::move(key)}))
{
}

HistoryParser::~HistoryParser() = default;

Result<Json> HistoryParser::parse(std::string_view text)
{
    Json json;
    if (const simdjson::error_code code = parseInto(text, json, m_private.get()))
        return describe(code);
    return json;
}

} // namespace sightglass
