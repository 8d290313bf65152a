#include "core/debugger/text_mask.h"

#include "core/json/pointer.h"
#include "core/json/text.h"

#include <QRegularExpression>

#include <array>
#include <cctype>
#include <charconv>
#include <ranges>

namespace sightglass {
namespace {

constexpr std::string_view whitespace = " \t\r\n";
constexpr size_t notFound = std::string_view::npos;
/// Anything longer is encoded content, such as an image.
constexpr size_t longestName = 4096;
constexpr int deepestQuoting = 6;

bool isWordByte(char byte)
{
    return static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

/// A piece of streamed text is short too, but has a space at one end.
bool isShortValue(std::string_view text)
{
    constexpr int mostSpaces = 3;
    return text == trimmed(text) && text.find('\n') == notFound
        && std::ranges::count(text, ' ') <= mostSpaces;
}

bool looksLikeAnId(std::string_view chunk)
{
    return chunk.find_first_of("0123456789_-") != notFound;
}

/// The length of the number, `true`, `false` or `null` that `text` begins with; otherwise 0.
size_t scalarLengthIn(std::string_view text)
{
    const size_t length =
        std::ranges::find_if_not(
            text, [](char byte) { return isWordByte(byte) || byte == '-' || byte == '+' || byte == '.'; })
        - text.begin();
    return length > 0 && Json::parse(text.substr(0, length)) ? length : 0;
}

/// Each `${…}`, in which a surface names its data and functions.
std::vector<std::string_view> expressionsIn(std::string_view text)
{
    std::vector<std::string_view> expressions;
    for (size_t start = text.find("${"); start != notFound;) {
        size_t end = start + 2;
        for (int depth = 1; depth > 0 && end < text.size() && text[end] != '\n'; ++end)
            depth += int(text[end] == '{') - int(text[end] == '}');
        if (text[end - 1] == '}')
            expressions.push_back(text.substr(start, end - start));
        start = text.find("${", end);
    }
    return expressions;
}

} // namespace

TextMask::TextMask(std::span<const Vocabulary *const> vocabularies, size_t listLength)
    : m_words(wordsOf(vocabularies))
    , m_listLength(listLength)
    , m_pseudonyms([this](std::string_view word, std::string_view candidate) {
        return isWord(candidate) || (isPosition(candidate) && !isPosition(word));
    })
{
    for (const Vocabulary *vocabulary : vocabularies)
        m_phrases.insert(m_phrases.end(), vocabulary->phrases.begin(), vocabulary->phrases.end());
}

std::string TextMask::key(std::string_view text)
{
    return isWord(text) || isPosition(text) ? std::string(text) : plain(text, Reading::Name);
}

std::string TextMask::value(std::string_view text, Use use)
{
    if (use == Use::Pattern && !text.empty())
        return m_pseudonyms.of(text) + (QRegularExpression(QString::fromUtf8(text)).isValid() ? "" : "(");
    if (text == "true" || text == "false" || text == "null" || (use == Use::Word && isWord(text)))
        return std::string(text);
    if (text.starts_with('/') && text.size() <= longestName && text.find('\n') == notFound
        && isJsonPointer(text))
        return pointer(text);

    const Reading reading = !isShortValue(text) ? Reading::Prose
                          : use == Use::Word    ? Reading::Name
                                                : Reading::Short;
    std::string masked;
    size_t start = text.starts_with('"') ? 0 : text.find_first_of("{[");
    while (start != notFound && m_quotingDepth < deepestQuoting) {
        std::string_view rest = text.substr(start);
        const std::string json = takeJson(rest, use);
        const size_t end = text.size() - rest.size();
        // Brackets alone are no JSON, and may be part of a phrase or an expression.
        if (json.find_first_not_of("{}[],: \t\r\n") == notFound) {
            start = text.find_first_of("{[", std::max(end, start + 1));
            continue;
        }
        masked.append(plain(text.substr(0, start), reading)).append(json);
        text = rest;
        start = text.find_first_of("{[");
    }
    return masked + plain(text, reading);
}

std::string TextMask::number(std::string_view digits)
{
    const size_t exponent = std::min(digits.find_first_of("eE"), digits.size());
    return plain(digits.substr(0, exponent), Reading::Short).append(digits.substr(exponent));
}

TextMask::Use TextMask::useUnder(std::string_view key) const
{
    if (key == "pattern" || key == "validationRegexp")
        return Use::Pattern;
    return isWord(key) ? Use::Word : Use::Content;
}

bool TextMask::isWord(std::string_view text) const
{
    constexpr size_t longestWord = 64;
    return text.size() <= longestWord && m_words.contains(spellingOf(text));
}

bool TextMask::isPosition(std::string_view text) const
{
    size_t position = 0;
    return isAllDigits(text)
        && std::from_chars(text.data(), text.data() + text.size(), position).ec == std::errc()
        && position < m_listLength;
}

std::string TextMask::pointer(std::string_view text)
{
    JsonPath path = splitPointer(text);
    for (std::string &step : path)
        step = key(step);
    return pointerOf(path);
}

/// Takes one value from the start of `text`, or as many of its tokens as there are.
std::string TextMask::takeJson(std::string_view &text, Use use)
{
    std::string masked;
    std::vector<Use> outer;
    do {
        const char first = text.front();
        if (first == '"') {
            const std::optional<std::string> literal = takeString(text, use);
            if (!literal)
                break;
            masked += *literal;
        } else if (std::string_view("{}[],: \t\r\n").find(first) != notFound) {
            if (first == '{' || first == '[') {
                outer.push_back(use);
            } else if (first == '}' || first == ']') {
                use = outer.back();
                outer.pop_back();
            }
            masked += first;
            text.remove_prefix(1);
        } else if (const size_t length = scalarLengthIn(text)) {
            masked +=
                std::isalpha(first) ? std::string(text.substr(0, length)) : number(text.substr(0, length));
            text.remove_prefix(length);
        } else {
            break;
        }
    } while (!outer.empty() && !text.empty());
    return masked;
}

/// A key decides `words` for what follows it.
std::optional<std::string> TextMask::takeString(std::string_view &text, Use &use)
{
    size_t end = 1;
    while (end < text.size() && text[end] != '"' && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
    const bool isClosed = end < text.size() && text[end] == '"';
    const Json decoded = Json::parseOrAbsent(std::string(text.substr(0, end)) + '"');
    if (!decoded.isString() || (!isClosed && end != text.size()))
        return std::nullopt;
    text.remove_prefix(end + size_t(isClosed));

    std::string masked;
    if (const size_t next = text.find_first_not_of(whitespace); next != notFound && text[next] == ':') {
        masked = key(decoded.string());
        // A surface's modal names its child under "content".
        const bool isSpeech = holdsSpeech(decoded.string()) && !decoded.is("content");
        use = isSpeech ? Use::Content : useUnder(decoded.string());
    } else {
        ++m_quotingDepth;
        masked = value(decoded.string(), use);
        --m_quotingDepth;
    }
    std::string literal = Json(std::move(masked)).serialize();
    if (!isClosed)
        literal.pop_back();
    return literal;
}

std::string TextMask::plain(std::string_view text, Reading reading)
{
    std::vector<bool> isKept(text.size());
    std::vector<bool> isNamed(text.size(), reading != Reading::Prose);
    markPhrases(text, isKept);
    if (reading == Reading::Name && text.size() <= longestName)
        markWords(text, 0, isKept);
    for (const std::string_view expression : expressionsIn(text)) {
        const ptrdiff_t offset = expression.data() - text.data();
        markWords(expression, offset, isKept);
        std::fill_n(isNamed.begin() + offset, expression.size(), true);
    }

    std::string masked;
    for (size_t at = 0; at < text.size();) {
        const size_t chunkEnd = std::min(text.find_first_of(whitespace, at + 1), text.size());
        const bool isId = looksLikeAnId(text.substr(at, chunkEnd - at));
        const bool isEncoded = chunkEnd - at > longestName;
        while (at < chunkEnd) {
            size_t end = at;
            while (end < chunkEnd && !isKept[end] && isWordByte(text[end]))
                ++end;
            if (end == at)
                masked += text[end++];
            else if (!isEncoded && (isId || isNamed[at]))
                masked += m_pseudonyms.of(text.substr(at, end - at));
            else
                masked.append(end - at, 'x');
            at = end;
        }
    }
    return masked;
}

void TextMask::markPhrases(std::string_view text, std::vector<bool> &isKept) const
{
    const std::string lower = toLowerAscii(text);
    const auto isInsideAWord = [&](size_t at) {
        return at > 0 && at < text.size() && isWordByte(text[at - 1]) && isWordByte(text[at]);
    };
    for (const std::string_view phrase : m_phrases) {
        for (size_t at = lower.find(phrase); at != notFound; at = lower.find(phrase, at + 1)) {
            if (!isInsideAWord(at) && !isInsideAWord(at + phrase.size()))
                std::fill_n(isKept.begin() + at, phrase.size(), true);
        }
    }
}

/// Names are joined into paths and namespaces, and must read there as they do alone.
void TextMask::markWords(std::string_view text, size_t offset, std::vector<bool> &isKept) const
{
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of("./|:;,=(){}", start), text.size());
        const std::string_view part = trimmed(text.substr(start, end - start));
        if (isWord(part)
            || (text.starts_with("${") && start > 0 && text[start - 1] == '/' && isPosition(part)))
            std::fill_n(isKept.begin() + offset + start, end - start, true);
        start = end + 1;
    }
}

bool holdsSpeech(std::string_view key)
{
    constexpr auto keys =
        std::to_array<std::string_view>({"content", "text", "delta", "message", "body", "chunk", "prompt",
                                         "reasoning", "reasoning_content", "thinking"});
    return isAmong(key, keys);
}

} // namespace sightglass
