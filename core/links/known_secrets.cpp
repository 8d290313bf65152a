#include "core/links/known_secrets.h"

#include <QCryptographicHash>
#include <QUuid>

#include <algorithm>

namespace sightglass {
namespace {

constexpr size_t npos = std::string_view::npos;

// A stand-in is this prefix, more hyphens if it must fill a length, perhaps a letter for how the secret was
// encoded where it stood, and a tag in hexadecimal.
constexpr std::string_view standInPrefix = "***-";
constexpr size_t tagLength = 8;
constexpr char nestedMark = 'j';
constexpr char percentMark = 'u';
/// A tapped app may send a new token with every request.
constexpr std::ptrdiff_t mostOverwritten = 64;

struct StandIn {
    size_t start = 0;
    size_t end = 0;
    char mark = 0;
    std::string_view tag;
};

std::optional<StandIn> nextStandIn(std::string_view text, size_t from)
{
    for (size_t start = text.find(standInPrefix, from); start != npos;
         start = text.find(standInPrefix, start + 1)) {
        const size_t at = std::min(text.find_first_not_of('-', start + standInPrefix.size()), text.size());
        const char mark =
            at < text.size() && (text[at] == nestedMark || text[at] == percentMark) ? text[at] : '\0';
        const size_t tagStart = at + (mark ? 1 : 0);
        const std::string_view tag = text.substr(tagStart, tagLength);
        if (tag.size() == tagLength && tag.find_first_not_of("0123456789abcdef") == npos)
            return StandIn{start, tagStart + tagLength, mark, tag};
    }
    return std::nullopt;
}

/// As it stands between the quotation marks of a JSON string.
std::string jsonEscaped(const std::string &text)
{
    const std::string quoted = Json(text).serialize();
    return quoted.substr(1, quoted.size() - 2);
}

/// As Python writes JSON by default.
std::string asciiEscaped(const std::string &text)
{
    QString ascii;
    for (const QChar unit : QString::fromStdString(jsonEscaped(text)))
        ascii += unit.unicode() < 0x80 ? QString(unit) : QString::asprintf("\\u%04x", unit.unicode());
    return ascii.toStdString();
}

std::string encoded(const std::string &text, char mark)
{
    if (mark == percentMark)
        return QByteArray::fromStdString(text).toPercentEncoding().toStdString();
    return mark == nestedMark ? jsonEscaped(jsonEscaped(text)) : jsonEscaped(text);
}

/// Whether it can be masked wherever it occurs, with no harm to ordinary words and numbers.
bool isDistinctive(const std::string &value)
{
    constexpr qsizetype surely = 16;
    constexpr qsizetype perhaps = 8;
    const QString text = QString::fromStdString(value);
    const qsizetype letters = std::ranges::count_if(text, [](QChar each) { return each.isLetter(); });
    return text.size() >= surely || (text.size() >= perhaps && letters > 0 && letters < text.size());
}

bool covers(const Secret &known, const Secret &other)
{
    return known.value == other.value && (known.name == other.name || isDistinctive(other.value.string()));
}

/// The texts that lead from a name to its value, in JSON and in a JSON Patch.
std::vector<std::string> waysFrom(const std::string &name)
{
    const std::string key = jsonEscaped(name);
    if (key.empty())
        return {""};
    return {key + "\":", key + "\": ", key + "\" : ", key + R"(","value":)", key + R"(", "value": )"};
}

/// Where an ending of `bytes` begins, at `from` or later, that more bytes could make into `text`.
size_t startOfUnfinished(std::string_view bytes, std::string_view text, size_t from)
{
    size_t at =
        bytes.find(text.front(), std::max(from, bytes.size() - std::min(bytes.size(), text.size() - 1)));
    while (at != npos && !text.starts_with(bytes.substr(at)))
        at = bytes.find(text.front(), at + 1);
    return std::min(at, bytes.size());
}

/// Where a string that begins at `at` ends, in JSON that is itself the text of a string.
size_t endOfInnerString(std::string_view bytes, size_t at)
{
    for (bool isEscaped = false; at + 1 < bytes.size(); ++at) {
        const bool isPair = bytes[at] == '\\';
        const char letter = bytes[isPair ? at + 1 : at];
        if (bytes[at] == '\n' || (letter == '"' && (!isPair || !isEscaped)))
            return at;
        isEscaped = !isEscaped && letter == '\\';
        at += isPair ? 1 : 0;
    }
    return npos;
}

/// Returns where the part of `bytes` begins that must wait for more.
size_t maskAfter(const KnownSecrets::LeadIn &leadIn, std::string &bytes)
{
    for (size_t at = bytes.find(leadIn.text); at != npos; at = bytes.find(leadIn.text, at + 1)) {
        const size_t start = at + leadIn.text.size();
        const size_t end = endOfInnerString(bytes, start);
        if (end == npos)
            return at;
        bytes.replace(start, end - start, leadIn.standIn);
    }
    return startOfUnfinished(bytes, leadIn.text, 0);
}

} // namespace

std::string standInFor(const QString &seed)
{
    const QByteArray digest = QCryptographicHash::hash(seed.toUtf8(), QCryptographicHash::Sha256);
    return std::string(standInPrefix) + digest.toHex().first(tagLength).toStdString();
}

std::string randomStandIn()
{
    return standInFor(QUuid::createUuid().toString());
}

bool KnownSecrets::add(Secret secret)
{
    const std::string text = secret.value.toText();
    if (text.find_first_not_of('*') == npos || text == m_spared || nextStandIn(text, 0))
        return false;
    if (secret.standIn.empty()) {
        if (std::ranges::any_of(m_secrets, [&](const Secret &known) { return covers(known, secret); }))
            return false;
    } else if (const Secret *current = behind(secret.standIn); current && current->value == secret.value) {
        return false;
    }

    m_secrets.push_back(std::move(secret));
    if (std::ranges::count(m_secrets, "", &Secret::standIn) <= 2 * mostOverwritten) {
        spell(m_secrets.back());
        return true;
    }
    std::ptrdiff_t toForget = mostOverwritten;
    std::erase_if(m_secrets, [&](const Secret &each) { return each.standIn.empty() && toForget-- > 0; });
    m_spellings.clear();
    for (const Secret &each : m_secrets)
        spell(each);
    return true;
}

bool KnownSecrets::hides(const Secret &secret) const
{
    return std::ranges::any_of(
        m_secrets, [&](const Secret &known) { return !known.standIn.empty() && covers(known, secret); });
}

void KnownSecrets::spell(const Secret &secret)
{
    constexpr size_t shortestInRefusal = 6;
    const size_t first = m_spellings.size();
    const auto add = [&](const std::string &before, const std::string &value, const std::string &after,
                         std::string standIn, bool isOnlyForRefusals = false) {
        const std::string text = before + value + after;
        if (std::ranges::count(std::span(m_spellings).subspan(first), text, &Spelling::text) == 0)
            m_spellings.push_back({text, before.size(), value.size(), std::move(standIn), isOnlyForRefusals});
    };
    const auto marked = [&](char mark) {
        return secret.standIn.empty() ? ""
                                      : std::string(secret.standIn).insert(standInPrefix.size(), 1, mark);
    };
    const std::string text = secret.value.toText();
    if (secret.value.isNumber()) {
        const std::string quoted = Json(secret.standIn.empty() ? maskedValue : secret.standIn).serialize();
        for (const std::string &way :
             secret.name.empty() ? std::vector<std::string>{"\":", "\": "} : waysFrom(secret.name)) {
            for (const char *after : {",", "}", "\\n"}) {
                add(way, text, after, quoted);
                add(jsonEscaped(way), text, after, jsonEscaped(quoted));
            }
        }
        return;
    }

    const bool isAnywhere = isDistinctive(text);
    for (const std::string &value : {jsonEscaped(text), asciiEscaped(text)}) {
        const std::string nested = jsonEscaped(value);
        for (const std::string &way : isAnywhere ? std::vector<std::string>() : waysFrom(secret.name)) {
            add(way + '"', value, "\"", secret.standIn);
            add(jsonEscaped(way + '"'), nested, "\\\"",
                nested == value ? secret.standIn : marked(nestedMark));
        }
        if (isAnywhere || text.size() >= shortestInRefusal) {
            add({}, value, {}, secret.standIn, !isAnywhere);
            add({}, nested, {}, marked(nestedMark), !isAnywhere);
        }
    }
    if (isAnywhere) {
        add({}, text, {}, secret.standIn);
        add({}, encoded(text, percentMark), {}, marked(percentMark));
    } else {
        // As Python prints a dictionary.
        add(secret.name + "': '", jsonEscaped(text), "'", secret.standIn);
    }
}

std::string KnownSecrets::Spelling::replacement(Context context) const
{
    std::string mask = standIn;
    if (context == Context::Counted && mask.starts_with(standInPrefix) && mask.size() < length)
        mask.insert(standInPrefix.size(), length - mask.size(), '-');
    if (mask.empty() || (context == Context::Counted && mask.size() != length))
        mask.assign(length, '*');
    return std::string(text).replace(start, length, mask);
}

std::string KnownSecrets::takeMasked(std::string &bytes, Context context) const
{
    return maskStart(bytes, context, false);
}

std::string KnownSecrets::masked(std::string text, Context context) const
{
    return maskStart(text, context, true);
}

Json KnownSecrets::masked(const Json &json) const
{
    return m_spellings.empty() ? json : Json::parseOrAbsent(masked(json.serialize()));
}

// One pass that takes the earliest spelling, and of those the longest, so that no secret breaks up another.
std::string KnownSecrets::maskStart(std::string &bytes, Context context, bool isWhole) const
{
    size_t waitingLeadIn = npos;
    for (const LeadIn &leadIn : context == Context::Counted ? std::span<const LeadIn>() : m_leadIns)
        waitingLeadIn = std::min(waitingLeadIn, maskAfter(leadIn, bytes));

    std::vector<std::pair<const Spelling *, size_t>> next;
    for (const Spelling &spelling : m_spellings) {
        if (!spelling.isOnlyForRefusals || context == Context::Refusal)
            next.emplace_back(&spelling, bytes.find(spelling.text));
    }
    const auto limitFrom = [&](size_t from) {
        size_t limit = std::clamp(isWhole ? npos : waitingLeadIn, from, bytes.size());
        for (const auto &[spelling, at] : next)
            limit = isWhole ? limit : std::min(limit, startOfUnfinished(bytes, spelling->text, from));
        return limit;
    };
    const auto rank = [](const auto &each) { return std::pair(each.second, npos - each.first->text.size()); };

    std::string result;
    size_t done = 0;
    size_t limit = limitFrom(0);
    while (!next.empty()) {
        const auto [found, start] = *std::ranges::min_element(next, {}, rank);
        if (start >= limit)
            break;
        result.append(bytes, done, start - done).append(found->replacement(context));
        done = start + found->text.size();
        limit = done > limit ? limitFrom(done) : limit;
        for (auto &[spelling, at] : next)
            at = at < done ? bytes.find(spelling->text, done) : at;
    }
    if (done == 0 && limit == bytes.size())
        return std::exchange(bytes, {});
    result.append(bytes, done, limit - done);
    bytes.erase(0, limit);
    return result;
}

std::string KnownSecrets::revealed(std::string json) const
{
    std::string result;
    size_t done = 0;
    while (const std::optional<StandIn> standIn = nextStandIn(json, done)) {
        const Secret *secret = behind(standIn->tag);
        result.append(json, done, standIn->start - done);
        done = standIn->end;
        // A number was given quotation marks along with its stand-in.
        for (const std::string_view quote : {"\"", "\\\""}) {
            if (secret && secret->value.isNumber() && result.ends_with(quote)
                && std::string_view(json).substr(done).starts_with(quote)) {
                result.resize(result.size() - quote.size());
                done += quote.size();
            }
        }
        result += secret ? encoded(secret->value.toText(), standIn->mark) : "";
    }
    return done == 0 ? std::move(json) : std::move(result.append(json, done));
}

bool KnownSecrets::canReveal(std::string_view text) const
{
    std::optional<StandIn> standIn = nextStandIn(text, 0);
    while (standIn && behind(standIn->tag))
        standIn = nextStandIn(text, standIn->end);
    return !standIn;
}

const Secret *KnownSecrets::behind(std::string_view tag) const
{
    const auto found = std::find_if(m_secrets.rbegin(), m_secrets.rend(),
                                    [tag](const Secret &each) { return each.standIn.ends_with(tag); });
    return found == m_secrets.rend() ? nullptr : &*found;
}

} // namespace sightglass
