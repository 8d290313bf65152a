#include "core/links/socket_link.h"

#include "core/journal/framer.h"
#include "core/links/failure_reason.h"
#include "core/links/safe_request.h"

#include <QWebSocket>

#include <utility>

namespace sightglass {
namespace {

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

SocketLink::SocketLink(HttpRequest request, int64_t number, QObject *parent)
    : Link({.request = entryOf(request),
            .secrets = request.secrets,
            .idleTimeout = request.idleTimeout,
            .isTwoWay = true},
           number, parent)
    , m_request(std::move(request))
    , m_socket(new QWebSocket(QString(), QWebSocketProtocol::VersionLatest, this))
{
    m_socket->setMaxAllowedIncomingMessageSize(maxFrameBytes);
    m_socket->setMaxAllowedIncomingFrameSize(maxFrameBytes);
    connect(m_socket, &QWebSocket::connected, this, [this] {
        m_wasConnected = true;
        m_awaitsAnswer = false;
        receive(Entry::Response{statusSocket});
        noteConnected();
    });
    connect(m_socket, &QWebSocket::textMessageReceived, this,
            [this](const QString &text) { take(text.toStdString()); });
    connect(m_socket, &QWebSocket::binaryMessageReceived, this,
            [this](const QByteArray &bytes) { take(bytes.toStdString()); });
    connect(m_socket, &QWebSocket::pong, this, [this] {
        m_awaitsAnswer = false;
        noteHeard({});
    });
    connect(m_socket, &QWebSocket::disconnected, this, [this] {
        if (m_wasConnected)
            receive(Entry::End{});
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

void SocketLink::connectToPeer()
{
    m_pulse.start(pulseInterval);
    // Qt turns some URLs down at once, before whoever opens the link can listen for its end.
    QTimer::singleShot(0, this, [this] {
        if (isOpen())
            openSocket(*m_socket, m_request);
    });
}

void SocketLink::write(const std::string &message)
{
    m_socket->sendTextMessage(QString::fromStdString(message));
    // Or a link that is closed next would lose it.
    m_socket->flush();
}

void SocketLink::hangUp()
{
    m_pulse.stop();
    m_socket->disconnect(this);
    // Not from within one of its own signals.
    QMetaObject::invokeMethod(m_socket, &QWebSocket::abort, Qt::QueuedConnection);
}

void SocketLink::take(std::string message)
{
    restartIdleTimer();
    receive(Entry::Data{std::move(message)});
}

void SocketLink::fail(QAbstractSocket::SocketError error)
{
    if (error == QAbstractSocket::RemoteHostClosedError && m_wasConnected)
        return receive(Entry::End{});
    const QString detail = m_socket->errorString();
    receive(endAfter({networkErrorOf(error, detail), detail, m_request.url, m_wasConnected}));
}

void SocketLink::checkPulse()
{
    if (isBlocked())
        return;
    if (std::exchange(m_awaitsAnswer, true))
        receive(endAfter({QNetworkReply::TimeoutError, {}, m_request.url}));
    else
        m_socket->ping();
}

} // namespace sightglass
