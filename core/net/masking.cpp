#include "core/net/masking.h"

#include <QRegularExpression>
#include <QStringList>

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
    static const QRegularExpression secretName(
        QStringLiteral("key|token|secret|pass|pwd|auth|sig|credential|session|jwt|bearer|code"),
        QRegularExpression::CaseInsensitiveOption);
    QStringList items = query.split(u'&');
    for (QString &item : items) {
        const qsizetype equals = item.indexOf(u'=');
        if (equals >= 0 && item.first(equals).contains(secretName))
            item = item.first(equals + 1) + mask();
    }
    return items.join(u'&');
}

} // namespace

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
        if (!isAmong(name, harmlessRequestHeaders))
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

} // namespace sightglass
