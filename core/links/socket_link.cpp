#include "core/links/socket_link.h"

#include "core/journal/clock.h"
#include "core/journal/framer.h"
#include "core/links/failure_reason.h"
#include "core/links/http_link.h"
#include "core/links/safe_request.h"

#include <QWebSocket>

#include <utility>

namespace sightglass {
namespace {

using How = Entry::End::How;

constexpr int statusSocket = 101;
/// A peer that has vanished without a word is noticed within two of these.
constexpr std::chrono::minutes pulseInterval{1};

QNetworkReply::NetworkError networkErrorOf(QAbstractSocket::SocketError error, const QString &detail)
{
    switch (error) {
    case QAbstractSocket::ConnectionRefusedError:
        // Qt gives a handshake that the server has refused this code too.
        return detail.contains(u"andshake") ? QNetworkReply::ProtocolFailure
                                            : QNetworkReply::ConnectionRefusedError;
    case QAbstractSocket::HostNotFoundError:
        return QNetworkReply::HostNotFoundError;
    case QAbstractSocket::SslHandshakeFailedError:
        return QNetworkReply::SslHandshakeFailedError;
    default:
        return QNetworkReply::UnknownNetworkError;
    }
}

} // namespace

SocketLink::SocketLink(HttpRequest request, int64_t link, QObject *parent)
    : QObject(parent)
    , m_request(std::move(request))
    , m_link(link)
    , m_socket(new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this))
    , m_masker(m_request.secrets)
{
    m_socket->setMaxAllowedIncomingMessageSize(maxFrameBytes);
    m_socket->setMaxAllowedIncomingFrameSize(maxFrameBytes);
    connect(m_socket, &QWebSocket::connected, this, [this] {
        m_wasConnected = true;
        m_awaitsAnswer = false;
        report(Entry::Response{statusSocket});
    });
    connect(m_socket, &QWebSocket::textMessageReceived, this,
            [this](const QString &text) { report(Entry::Data{text.toStdString()}); });
    connect(m_socket, &QWebSocket::binaryMessageReceived, this,
            [this](const QByteArray &bytes) { report(Entry::Data{bytes.toStdString()}); });
    connect(m_socket, &QWebSocket::pong, this, [this] { m_awaitsAnswer = false; });
    connect(m_socket, &QWebSocket::disconnected, this, [this] {
        if (m_wasConnected)
            end(How::Complete);
        else
            fail(m_socket->error());
    });
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(m_socket, &QWebSocket::errorOccurred, this, &SocketLink::fail);
#else
    connect(m_socket, qOverload<QAbstractSocket::SocketError>(&QWebSocket::error), this, &SocketLink::fail);
#endif
    m_pulse.setTimerType(Qt::VeryCoarseTimer);
    connect(&m_pulse, &QTimer::timeout, this, &SocketLink::checkPulse);
}

SocketLink::~SocketLink()
{
    m_socket->disconnect(this);
}

void SocketLink::start()
{
    m_isOpen = m_awaitsAnswer = true;
    report(entryOf(m_request));
    if (!m_isOpen)
        return;
    m_pulse.start(pulseInterval);
    openSocket(*m_socket, m_request);
}

void SocketLink::close()
{
    end(How::Closed);
}

void SocketLink::fail(QAbstractSocket::SocketError error)
{
    if (error == QAbstractSocket::RemoteHostClosedError && m_wasConnected)
        return end(How::Complete);
    const QString detail = m_socket->errorString();
    end(How::Lost, reasonFor({networkErrorOf(error, detail), detail, m_request.url, m_wasConnected}));
}

void SocketLink::checkPulse()
{
    if (std::exchange(m_awaitsAnswer, true))
        end(How::Lost, reasonFor({QNetworkReply::TimeoutError, {}, m_request.url}));
    else
        m_socket->ping();
}

void SocketLink::end(How how, std::string reason)
{
    if (!std::exchange(m_isOpen, false))
        return;
    m_pulse.stop();
    m_socket->disconnect(this);
    // Not from within one of its own signals.
    QMetaObject::invokeMethod(m_socket, &QWebSocket::abort, Qt::QueuedConnection);
    report(Entry::End{how, std::move(reason)});
}

void SocketLink::report(decltype(Entry::content) content)
{
    for (const Entry &entry : m_masker.take({currentTime(), m_link, std::move(content)}))
        emit entryMade(entry);
}

} // namespace sightglass
