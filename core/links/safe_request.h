#pragma once

#include "core/links/http_request.h"

class QNetworkAccessManager;
class QNetworkReply;
class QSslCertificate;
class QWebSocket;
class QSslConfiguration;

namespace sightglass {

/// Sends `request` exactly once, past the defaults of Qt that are wrong for a stream that starts a run.
/// Redirects are left to the caller.
QNetworkReply *sendOnce(QNetworkAccessManager &manager, const HttpRequest &request);

/// The request's URL is http or https.
void openSocket(QWebSocket &socket, const HttpRequest &request);

/// Where to send `request` next after a redirect to `location`, or why it must not be followed.
Result<QUrl> redirectTarget(const HttpRequest &request, int status, const QUrl &location);

int portOf(const QUrl &url);
bool isThisMachine(const QString &host);
/// The header's value for the user name and password in `url`.
QByteArray basicAuthorizationOf(const QUrl &url);

/// Those of a PEM or DER file; none if it cannot be read.
QList<QSslCertificate> certificatesIn(const QString &path);
/// Trusts the file's certificates besides the system's.
QSslConfiguration tlsTrusting(const QString &caFile);

} // namespace sightglass
