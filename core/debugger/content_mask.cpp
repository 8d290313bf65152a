#include "core/debugger/content_mask.h"

#include "core/json/text.h"
#include "core/surfaces/envelope.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace sightglass {
namespace {

constexpr auto structuralMembers = std::to_array<std::string_view>({"type",
                                                                    "role",
                                                                    "op",
                                                                    "path",
                                                                    "from",
                                                                    "subtype",
                                                                    "activityType",
                                                                    "status",
                                                                    "reason",
                                                                    "code",
                                                                    "timestamp",
                                                                    "protocolVersion",
                                                                    "expiresAt",
                                                                    "mimeType",
                                                                    "inputTokens",
                                                                    "outputTokens",
                                                                    "totalTokens",
                                                                    "reasoningTokens",
                                                                    "cachedInputTokens",
                                                                    "allowed_decisions",
                                                                    "allowedDecisions",
                                                                    "required"});
constexpr auto namingMembers = std::to_array<std::string_view>(
    {"name", "stepName", "toolCallName", "action", "action_name", "actionName", "tool", "tool_name"});
/// These hold the application's own data, in which no member's name says that it is harmless.
constexpr auto payloadMembers = std::to_array<std::string_view>(
    {"snapshot", "state", "stateDelta", "output", "values", "forwardedProps", "context"});
/// These give a surface its shape, and say nothing.
constexpr auto surfaceMembers = std::to_array<std::string_view>(
    {"version",   "surfaceId",    "id",      "root",    "component", "componentId", "child",
     "children",  "explicitList", "trigger", "content", "path",      "@path",       "dataBinding",
     "key",       "call",         "@call",   "variant", "usageHint", "align",       "justify",
     "direction", "axis",         "weight",  "status"});
constexpr std::string_view dot = "•";

bool isAmong(std::string_view word, std::span<const std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

bool namesAnId(std::string_view key)
{
    return key == "id" || key.ends_with("Id") || key.ends_with("Ids") || key.ends_with("_id");
}

bool isToken(const Json &value)
{
    constexpr size_t longestToken = 200;
    const std::string &text = value.string();
    return value.isNumber()
        || (value.isString() && text.size() <= longestToken
            && text.find_first_of(" \t\r\n@") == std::string::npos);
}

bool isTokens(const Json &value)
{
    return isToken(value) || (value.isArray() && std::ranges::all_of(value.items(), isToken));
}

Json maskedScalar(const Json &value)
{
    if (value.isString())
        return maskedText(value.string());
    std::string digits(value.digits());
    std::ranges::replace_if(digits, [](unsigned char each) { return std::isdigit(each) != 0; }, '1');
    return value.isNumber() ? Json::number(digits) : value;
}

Json mapChildren(const Json &container, const auto &maskItem, const auto &maskMember)
{
    Json masked = container.isArray() ? Json::array() : Json::object();
    for (const Json &item : container.items())
        masked.append(maskItem(item));
    for (const auto &[key, value] : container.members())
        masked.set(key, maskMember(key, value));
    return masked;
}

bool isContainer(const Json &value)
{
    return value.isArray() || value.isObject();
}

Json maskedData(const Json &value)
{
    if (!isContainer(value))
        return maskedScalar(value);
    return mapChildren(value, maskedData,
                       [](const std::string &, const Json &member) { return maskedData(member); });
}

Json maskedSurface(const Json &value)
{
    if (!isContainer(value))
        return maskedScalar(value);
    return mapChildren(value, maskedSurface, [&](const std::string &key, const Json &member) {
        const bool isData =
            key == "dataModel" || key == "context" || (key == "value" && value["surfaceId"].exists());
        if (isData)
            return maskedData(member);
        return isAmong(key, surfaceMembers) && isTokens(member) ? member : maskedSurface(member);
    });
}

} // namespace

std::string maskedText(std::string_view text)
{
    std::string masked;
    for (size_t index = 0; index < text.size(); ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        // The first half of a surrogate pair stands for both.
        const bool isSecondHalf =
            byte == 0xED && index + 1 < text.size() && static_cast<unsigned char>(text[index + 1]) >= 0xB0;
        if (byte < 0x80)
            masked += std::isalpha(byte) ? 'x' : std::isdigit(byte) ? '1' : char(byte);
        else if (byte >= 0xC0 && !isSecondHalf)
            masked += dot;
    }
    return masked;
}

ContentMask::ContentMask(const Protocol &protocol, std::set<std::string, std::less<>> names)
    : m_protocol(protocol)
    , m_names(std::move(names))
{
}

std::string ContentMask::maskDocument(std::string_view text)
{
    constexpr std::string_view field = "data:";
    const Json json = Json::parseOrAbsent(toValidUtf8(text));
    if (json.isString())
        return Json(maskDocument(json.string())).serialize();
    if (json.exists())
        return mask(json).serialize();
    // A frame inside a frame.
    if (const std::string_view inner = text.starts_with(field) ? text.substr(field.size()) : "";
        Json::parse(inner))
        return "data: " + maskDocument(inner) + "\n\n";
    return maskedText(text);
}

Json ContentMask::mask(const Json &value)
{
    if (!isContainer(value))
        return maskedScalar(value);
    return mapChildren(
        value, [&](const Json &item) { return mask(item); },
        [&](const std::string &key, const Json &member) { return maskMember(value, key, member); });
}

Json ContentMask::maskMember(const Json &object, const std::string &key, const Json &value)
{
    if (key == "args" || key == "arguments"
        || (key == "delta" && value.isString() && object["type"].string().starts_with("TOOL_CALL")))
        return maskArguments(object, value);
    const bool isActivity = key == "content" && object["activityType"].exists();
    if ((isActivity && object["activityType"].is("a2ui-surface"))
        || (key == "value" && a2ui::isEnvelope(value)))
        return maskedSurface(value);
    const bool isResult = key == "response" && object["name"].exists();
    if (isAmong(key, payloadMembers) || isActivity || isResult || (key == "value" && object["op"].exists()))
        return maskPayload(value);
    if (namesAnId(key) && isTokens(value))
        return value;
    const bool isName = isAmong(key, namingMembers) && m_names.contains(value.string());
    if (isName || (isStructural(key) && isTokens(value))) {
        for (const Json &word : value.isArray() ? value.items() : std::span(&value, 1)) {
            if (word.isString())
                m_readable.insert(word.string());
        }
        return value;
    }
    // An interrupt that travels as the text of its JSON.
    if (const Json inner = key == "value" ? Json::parseOrAbsent(value.string()) : Json(); isContainer(inner))
        return mask(inner).serialize();
    return mask(value);
}

Json ContentMask::maskPayload(const Json &value)
{
    if (!isContainer(value))
        return maskedScalar(value);
    return mapChildren(
        value, [&](const Json &item) { return maskPayload(item); },
        [&](const std::string &key, const Json &member) {
            const bool isProtocols = key == "messages" || key == "command" || key.starts_with("__");
            return isProtocols ? mask(member) : maskPayload(member);
        });
}

// The names of members go too: in pieces that are out of order, they could not be told from values.
Json ContentMask::maskArguments(const Json &object, const Json &value)
{
    if (!value.isString())
        return Json::parseOrAbsent(Arguments().mask(value.serialize()));
    const std::string &piece = value.string();
    if (isContainer(Json::parseOrAbsent(piece)) && !object["toolCallId"].exists()
        && !object["index"].exists())
        return Arguments().mask(piece);
    Arguments &arguments = m_arguments[object["toolCallId"].toText() + object["index"].toText()];
    // Some protocols send all that there is so far each time.
    if (arguments.depth <= 0 || piece.starts_with(arguments.seen))
        arguments = {};
    return arguments.mask(piece);
}

bool ContentMask::isStructural(std::string_view key) const
{
    return isAmong(key, structuralMembers) || isAmong(key, m_protocol.structuralMembers);
}

std::string ContentMask::Arguments::mask(std::string_view piece)
{
    constexpr std::string_view hexOfDot = "2022";
    seen += piece;
    std::string masked;
    size_t start = 0; // Of the bytes that are yet to be masked as text.
    for (size_t index = 0; index < piece.size(); ++index) {
        char letter = piece[index];
        bool stays = true;
        if (hexDigitsLeft > 0) {
            letter = hexOfDot[hexOfDot.size() - hexDigitsLeft--];
        } else if (std::exchange(isEscaped, false)) {
            stays = std::string_view("bfnrtu").find(letter) != std::string_view::npos;
            hexDigitsLeft = letter == 'u' ? int(hexOfDot.size()) : 0;
        } else if (isInString || letter == '"') {
            isEscaped = letter == '\\';
            isInString ^= letter == '"';
            stays = false;
        } else {
            depth += int(letter == '{' || letter == '[') - int(letter == '}' || letter == ']');
            literal = std::isalpha(static_cast<unsigned char>(letter)) ? literal + letter : "";
            stays = !literal.empty()
                 && std::ranges::any_of(std::array{"true", "false", "null", "e", "E"},
                                        [&](std::string_view word) { return word.starts_with(literal); });
        }
        if (stays) {
            masked += maskedText(piece.substr(start, index - start)) + letter;
            start = index + 1;
        }
    }
    return masked + maskedText(piece.substr(start));
}

} // namespace sightglass
