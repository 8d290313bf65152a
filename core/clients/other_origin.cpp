#include "core/clients/other_origin.h"

#include "core/clients/secrets.h"
#include "core/links/known_secrets.h"
#include "core/links/safe_request.h"

namespace sightglass {

QString originOf(const QUrl &url)
{
    QUrl origin;
    origin.setScheme(url.scheme());
    origin.setHost(url.host());
    if (portOf(url) != portOf(origin))
        origin.setPort(url.port());
    return origin.toString(QUrl::FullyEncoded);
}

bool needsConsent(const Connection &connection, const QUrl &endpoint)
{
    const bool hasCredentials =
        !connection.headers.isEmpty() || !secretsOf({.settings = connection.settings}).empty();
    const QUrl allowed(QString::fromStdString(headersToSetting.valueIn(connection.settings).string()));
    return hasCredentials && originOf(endpoint) != originOf(connection.url)
        && originOf(endpoint) != originOf(allowed);
}

} // namespace sightglass
