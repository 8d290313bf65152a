// All that is done with simdjson, whose header takes long to compile.

#include "core/json/json.h"
#include "core/json/splice.h"
#include "core/json/text.h"
#include "core/json/tokens.h"

#include <simdjson.h>

#include <charconv>

namespace sightglass {
namespace {

namespace ondemand = simdjson::ondemand;

/// simdjson has found the closing quote and checked the UTF-8.
simdjson::error_code readString(const char *cursor, std::string &text)
{
    return tokens::takeString(cursor, text) ? simdjson::SUCCESS : simdjson::STRING_ERROR;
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
            return readString(token.data() + 1, out.editString());
        }
        if (!m_splices.empty() && token.data() == m_text + m_splices.front().offset) {
            const Splice &splice = m_splices.front();
            m_splices = m_splices.subspan(1);
            out = splice.value;
            return depth + splice.depth > Json::maxDepth ? simdjson::DEPTH_ERROR : simdjson::SUCCESS;
        }
        return tokens::readWord(trimmed(token), out) ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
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
            SIMDJSON_TRY(readString(field.key().raw(), member.key));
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

/// The buffers grow to seven times the largest document that they have seen, in the worker of each open
/// thread. So a large one gets its own.
auto withScratchFor(std::string_view text, const auto &work)
{
    constexpr size_t largestKept = 32 << 10;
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

bool isValidUtf8(std::string_view bytes)
{
    return simdjson::validate_utf8(bytes);
}

} // namespace sightglass
