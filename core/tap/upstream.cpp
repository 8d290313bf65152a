#include "core/tap/upstream.h"

#include "core/json/text.h"
#include "core/links/failure_reason.h"
#include "core/links/safe_request.h"
#include "core/net/admission.h"

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QUrlQuery>

namespace sightglass {
namespace {

// People replace the whole URL in their app, or only its origin. Both reach the same place.
std::string pathBelow(const std::string &base, std::string_view path)
{
    const std::string folder = base.ends_with('/') ? base : base + '/';
    if (path.empty() || path == "/")
        return base.empty() ? folder : base;
    if ((std::string(path) + '/').starts_with(folder))
        return std::string(path);
    return folder + std::string(path.substr(1));
}

std::string targetAt(const QUrl &url, std::string_view asked)
{
    if (asked == "*")
        return "*";
    const std::string_view path = asked.substr(0, asked.find('?'));
    std::string query(asked.substr(path.size()));
    const QUrlQuery own(QString::fromStdString(query).mid(1));
    for (const QString &item : url.query(QUrl::FullyEncoded).split(u'&', Qt::SkipEmptyParts)) {
        if (!own.hasQueryItem(item.section(u'=', 0, 0)))
            query += (query.empty() ? '?' : '&') + item.toStdString();
    }
    return pathBelow(url.path(QUrl::FullyEncoded).toStdString(), path) + query;
}

QUrl originOf(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

QNetworkReply::NetworkError networkErrorOf(QAbstractSocket::SocketError error)
{
    switch (error) {
    case QAbstractSocket::ConnectionRefusedError:
        return QNetworkReply::ConnectionRefusedError;
    case QAbstractSocket::HostNotFoundError:
        return QNetworkReply::HostNotFoundError;
    case QAbstractSocket::SocketTimeoutError:
        return QNetworkReply::TimeoutError;
    case QAbstractSocket::SslHandshakeFailedError:
        return QNetworkReply::SslHandshakeFailedError;
    case QAbstractSocket::RemoteHostClosedError:
        return QNetworkReply::RemoteHostClosedError;
    default:
        return QNetworkReply::UnknownNetworkError;
    }
}

} // namespace

MessageHead Upstream::readdressed(const MessageHead &request) const
{
    MessageHead head = request;
    head.target = targetAt(url, pathAndQueryOf(request.target));
    std::string &text = head.text;
    text.erase(0, text.find(request.method));
    text.replace(text.find(request.target), request.target.size(), head.target);

    std::string host = ' ' + originOf(url).authority(QUrl::FullyEncoded).toStdString();
    if (!url.userInfo().isEmpty() && headerValue(head.headers, "authorization").empty()) {
        head.headers.emplace_back("authorization", basicAuthorizationOf(url).toStdString());
        host += "\r\nAuthorization: " + head.headers.back().second;
    }
    constexpr std::string_view name = "\nhost:";
    if (const size_t line = toLowerAscii(text).find(name); line != std::string::npos) {
        const size_t value = line + name.size();
        text.replace(value, text.find_first_of("\r\n", value) - value, host);
    }
    return head;
}

QUrl Upstream::urlOf(const MessageHead &request) const
{
    return QUrl::fromEncoded(originOf(url).toEncoded() + QByteArray::fromStdString(request.target));
}

QTcpSocket *Upstream::connect(QObject *parent) const
{
    // Merely making a secure socket loads the TLS library.
    QSslSocket *secure = url.scheme() == u"https" ? new QSslSocket(parent) : nullptr;
    QTcpSocket *socket = secure ? secure : new QTcpSocket(parent);
    socket->setProxy(QNetworkProxy::NoProxy);
    QObject::connect(socket, &QTcpSocket::connected, socket,
                     [socket] { socket->setSocketOption(QAbstractSocket::LowDelayOption, 1); });
    if (secure && !caFile.isEmpty())
        secure->setSslConfiguration(tlsTrusting(caFile));
    if (secure)
        secure->connectToHostEncrypted(url.host(), portOf(url));
    else
        socket->connectToHost(url.host(), portOf(url));
    return socket;
}

std::string Upstream::failureOf(const QTcpSocket &socket, bool hadResponse) const
{
    return reasonFor({networkErrorOf(socket.error()), socket.errorString(), url, hadResponse});
}

} // namespace sightglass
