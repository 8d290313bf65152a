#include "core/net/masking.h"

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
        if (soundsSecret(name) && (secret.size() >= shortest || isNoWordOrNumber(secret)))
            m_secrets.push_back(secret.toStdString());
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

std::string EchoMask::take(std::string bytes)
{
    bytes.insert(0, m_held);
    for (const std::string &secret : m_secrets) {
        // As many asterisks as bytes, since some framings count them.
        for (size_t at = bytes.find(secret); at != std::string::npos;
             at = bytes.find(secret, at + secret.size()))
            bytes.replace(at, secret.size(), secret.size(), '*');
    }
    size_t held = 0;
    for (const std::string_view secret : m_secrets) {
        for (size_t length = held + 1; length < secret.size(); ++length)
            held = bytes.ends_with(secret.substr(0, length)) ? length : held;
    }
    m_held = bytes.substr(bytes.size() - held);
    bytes.resize(bytes.size() - held);
    return bytes;
}

} // namespace sightglass
