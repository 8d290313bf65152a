#include "core/links/safe_request.h"

#include "core/links/masking.h"

#include <QFileInfo>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QWebSocket>

namespace sightglass {
namespace {

constexpr qint64 readBufferBytes = 1024 * 1024;

/// When a server closes without answering, Qt rewinds the body and posts it again, which would start
/// a run or give an approval twice. This body cannot be rewound.
class OneShotBody : public QIODevice
{
public:
    explicit OneShotBody(std::string bytes)
        : m_bytes(std::move(bytes))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }
    bool reset() override { return false; }
    qint64 bytesAvailable() const override
    {
        return qint64(m_bytes.size() - m_position) + QIODevice::bytesAvailable();
    }

protected:
    qint64 readData(char *data, qint64 maxSize) override
    {
        if (m_position == m_bytes.size())
            return -1;
        const size_t count = m_bytes.copy(data, maxSize, m_position);
        m_position += count;
        return qint64(count);
    }
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    std::string m_bytes;
    size_t m_position = 0;
};

QNetworkRequest networkRequest(const HttpRequest &request)
{
    QNetworkRequest result(request.url.adjusted(QUrl::RemoveUserInfo));
    for (const auto &[name, value] : request.headers) {
        if (isTransportHeader(name))
            continue;
        const QByteArray key = QByteArray::fromStdString(name);
        const QByteArray separator = name == "cookie" ? "; " : ", ";
        const QByteArray earlier = result.hasRawHeader(key) ? result.rawHeader(key) + separator : "";
        result.setRawHeader(key, earlier + QByteArray::fromStdString(value));
    }
    // Qt would wait for a challenge and then need the body a second time.
    if (!request.url.userInfo().isEmpty() && !result.hasRawHeader("authorization"))
        result.setRawHeader("authorization", basicAuthorizationOf(request.url));
    if (!request.caFile.isEmpty())
        result.setSslConfiguration(tlsTrusting(request.caFile));
    if (request.body)
        result.setHeader(QNetworkRequest::ContentLengthHeader, qint64(request.body->size()));
    result.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    result.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // One request to a connection gains nothing from HTTP/2, which has its own ways of repeating one.
    result.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // Repeated snapshots compress so well that Qt takes them for a decompression bomb.
    result.setDecompressedSafetyCheckThreshold(-1);
    return result;
}

} // namespace

QNetworkReply *sendOnce(QNetworkAccessManager &manager, const HttpRequest &request)
{
    if (isThisMachine(request.url.host()))
        manager.setProxy(QNetworkProxy::NoProxy);
    auto *body = request.body ? new OneShotBody(*request.body) : nullptr;
    QNetworkReply *reply =
        manager.sendCustomRequest(networkRequest(request), QByteArray::fromStdString(request.method), body);
    if (body)
        body->setParent(reply);
    // Qt starts a request that has a body from the event loop, and forgets a limit set before that.
    QMetaObject::invokeMethod(
        reply, [reply] { reply->setReadBufferSize(readBufferBytes); }, Qt::QueuedConnection);
    return reply;
}

void openSocket(QWebSocket &socket, const HttpRequest &request)
{
    QNetworkRequest upgrade = networkRequest(request);
    QUrl url = upgrade.url();
    url.setScheme(url.scheme() == u"https" ? QStringLiteral("wss") : QStringLiteral("ws"));
    upgrade.setUrl(url);
    if (!request.caFile.isEmpty())
        socket.setSslConfiguration(upgrade.sslConfiguration());
    if (isThisMachine(url.host()))
        socket.setProxy(QNetworkProxy::NoProxy);
    socket.open(upgrade);
}

Result<QUrl> redirectTarget(const HttpRequest &request, int status, const QUrl &location)
{
    const QUrl &from = request.url;
    QUrl to = from.resolved(location);
    const std::string refusal = "The server redirected to " + maskedUrl(to) + ", which was not followed ";
    if (to.scheme() != from.scheme() || to.host() != from.host() || portOf(to) != portOf(from))
        return Error{refusal + "because it is another origin."};
    if (request.body && status != 307 && status != 308)
        return Error{refusal + "because status " + std::to_string(status) + " would drop the message."};
    to.setUserInfo(from.userInfo(QUrl::FullyEncoded));
    return to;
}

QList<QSslCertificate> certificatesIn(const QString &path)
{
    constexpr qint64 largestBundle = 8 * 1024 * 1024;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray bytes = file.read(largestBundle);
    return QSslCertificate::fromData(bytes, bytes.contains("-----BEGIN") ? QSsl::Pem : QSsl::Der);
}

QSslConfiguration tlsTrusting(const QString &caFile)
{
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setCaCertificates(QSslConfiguration::systemCaCertificates() + certificatesIn(caFile));
    return tls;
}

QByteArray basicAuthorizationOf(const QUrl &url)
{
    return "Basic " + (url.userName() + u':' + url.password()).toUtf8().toBase64();
}

bool isThisMachine(const QString &host)
{
    // Servers print 0.0.0.0 as their address, and people paste it.
    const QHostAddress address(host);
    return address.isLoopback() || address == QHostAddress::AnyIPv4 || host == u"localhost"
        || host.endsWith(u".localhost");
}

int portOf(const QUrl &url)
{
    return url.port(url.scheme() == u"https" ? 443 : 80);
}

} // namespace sightglass
