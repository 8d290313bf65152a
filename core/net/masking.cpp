#include "core/net/masking.h"

#include "core/json/replace.h"

#include <QRegularExpression>
#include <QStringList>
#include <QUrlQuery>

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr auto harmlessRequestHeaders = std::to_array<std::string_view>(
    {"accept", "accept-language", "cache-control", "content-type", "last-event-id", "user-agent"});
constexpr auto secretResponseHeaders =
    std::to_array<std::string_view>({"authorization", "set-cookie", "x-api-key"});

bool isAmong(std::string_view name, std::span<const std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

QString mask()
{
    return QString::fromLatin1(maskedValue.data(), maskedValue.size());
}

QString maskedQuery(const QString &query)
{
    QStringList items = query.split(u'&');
    for (QString &item : items) {
        const qsizetype equals = item.indexOf(u'=');
        if (equals >= 0 && soundsSecret(item.first(equals)))
            item = item.first(equals + 1) + mask();
    }
    return items.join(u'&');
}

bool isNoWordOrNumber(const QString &text)
{
    constexpr qsizetype shortest = 8;
    const qsizetype letters = std::ranges::count_if(text, [](QChar each) { return each.isLetter(); });
    return text.size() >= shortest && letters > 0 && letters < text.size();
}

/// How much of the end of `bytes` could be the start of `text`.
size_t overlapOf(std::string_view bytes, std::string_view text)
{
    size_t length = std::min(bytes.size(), text.size() - 1);
    while (!bytes.ends_with(text.substr(0, length)))
        --length;
    return length;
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
    return std::string_view::npos;
}

/// Returns how much of the end of `bytes` must wait for more.
size_t maskAfter(std::string_view leadIn, std::string &bytes)
{
    for (size_t at = bytes.find(leadIn); at != std::string::npos; at = bytes.find(leadIn, at + 1)) {
        const size_t start = at + leadIn.size();
        const size_t end = endOfInnerString(bytes, start);
        if (end == std::string::npos)
            return bytes.size() - at;
        bytes.replace(start, end - start, maskedValue);
    }
    return overlapOf(bytes, leadIn);
}

} // namespace

bool soundsSecret(const QString &name)
{
    static const QRegularExpression words(
        QStringLiteral("key|token|secret|pass|pwd|auth|sig|credential|session|cookie|jwt|bearer|code"),
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(words);
}

bool isHarmlessHeader(std::string_view name)
{
    return isAmong(name, harmlessRequestHeaders);
}

std::string maskedUrl(const QUrl &url)
{
    QUrl masked = url.adjusted(QUrl::RemoveFragment);
    if (!url.userInfo().isEmpty())
        masked.setUserInfo(mask());
    if (url.hasQuery())
        masked.setQuery(maskedQuery(url.query(QUrl::FullyEncoded)));
    return masked.toEncoded().toStdString();
}

Entry::Request maskedRequest(const HttpRequest &request)
{
    Entry::Request masked{request.method, maskedUrl(request.url), request.headers, request.body};
    for (auto &[name, value] : masked.headers) {
        if (!isHarmlessHeader(name))
            value = maskedValue;
    }
    for (const auto &[secret, standIn] : request.concealed) {
        if (masked.body)
            replaceAll(*masked.body, secret, standIn);
    }
    return masked;
}

Entry::Response maskedResponse(Entry::Response response)
{
    for (auto &[name, value] : response.headers) {
        if (isAmong(name, secretResponseHeaders))
            value = maskedValue;
    }
    return response;
}

EchoMask::EchoMask(const HttpRequest &request, int status)
{
    // A short value may be an ordinary word as well, which matters more in an answer than in a refusal.
    const qsizetype shortest = status >= 400 ? 6 : 16;
    const auto add = [&](const QString &name, const QString &value) {
        // What follows a scheme such as "Bearer".
        const QString secret = value.section(u' ', -1);
        // As many asterisks as bytes, since some framings count them.
        if (soundsSecret(name) && (secret.size() >= shortest || isNoWordOrNumber(secret)))
            m_secrets.push_back({secret.toStdString(), std::string(secret.toUtf8().size(), '*')});
    };
    for (const auto &[name, value] : request.headers) {
        const QString text = QString::fromStdString(value);
        if (name != "cookie") {
            add(QString::fromStdString(name), text);
            continue;
        }
        for (const QString &cookie : text.split(u';'))
            add(QStringLiteral("cookie"), cookie.mid(cookie.indexOf(u'=') + 1).remove(u'"'));
    }
    for (const auto &[name, value] : QUrlQuery(request.url).queryItems(QUrl::FullyDecoded))
        add(name, value);
    add(QStringLiteral("password"), request.url.password());
}

std::string EchoMask::take(std::string bytes, const Echoes &echoes)
{
    bytes.insert(0, m_held);
    const std::array lists{std::span<const Concealment>(m_secrets), std::span(echoes.known)};
    for (const std::span<const Concealment> list : lists) {
        for (const auto &[secret, standIn] : list)
            replaceAll(bytes, secret, standIn);
    }
    size_t held = 0;
    for (const std::string &leadIn : echoes.leadIns)
        held = std::max(held, maskAfter(leadIn, bytes));
    for (const std::span<const Concealment> list : lists) {
        for (const Concealment &each : list)
            held = std::max(held, overlapOf(bytes, each.secret));
    }
    m_held = bytes.substr(bytes.size() - held);
    bytes.resize(bytes.size() - held);
    return bytes;
}

} // namespace sightglass
