#include "core/net/loopback_listener.h"

#include "core/format_message.h"
#include "core/json/text.h"
#include "core/net/admission.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds restAfterFailure{200};

void turnAway(QTcpSocket *socket)
{
    QObject::connect(socket, &QTcpSocket::readyRead, socket, [socket] { socket->readAll(); });
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    refuseAndClose(*socket, {503, "There are " + std::to_string(LoopbackListener::maxConnections)
                                      + " connections already, which is the limit."});
}

} // namespace

LoopbackListener::LoopbackListener(QObject *parent)
    : QObject(parent)
    , m_server(new QTcpServer(this))
{
    m_server->setProxy(QNetworkProxy::NoProxy);
    // A connection that finds the system's queue full waits a whole second before it tries again.
    m_server->setListenBacklogSize(2 * maxConnections);
    connect(m_server, &QTcpServer::newConnection, this, &LoopbackListener::acceptConnections);
    // Qt stops accepting for good when the process runs out of descriptors.
    connect(m_server, &QTcpServer::acceptError, this,
            [this] { QTimer::singleShot(restAfterFailure, m_server, &QTcpServer::resumeAccepting); });
}

Result<QUrl> LoopbackListener::listen(quint16 port)
{
    if (m_server->isListening() || m_server->listen(QHostAddress::LocalHost, port))
        return QUrl(QStringLiteral("http://127.0.0.1:%1").arg(m_server->serverPort()));
    const std::string name = "Port " + std::to_string(port) + " of 127.0.0.1";
    if (m_server->serverError() == QAbstractSocket::AddressInUseError)
        return Error{formatMessage(QObject::tr("%1 is already in use. Choose another."), name)};
    return Error{formatMessage(QObject::tr("%1 could not be opened: %2."), name, m_server->errorString())};
}

void LoopbackListener::acceptConnections()
{
    while (QTcpSocket *socket = m_server->nextPendingConnection()) {
        if (m_connectionCount == maxConnections) {
            turnAway(socket);
            continue;
        }
        ++m_connectionCount;
        connect(socket, &QObject::destroyed, this, [this] { --m_connectionCount; });
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        emit connected(socket);
    }
}

Result<quint16> parsePort(const QString &text)
{
    bool isPort = false;
    const quint16 port = text.toUShort(&isPort);
    if (!isPort)
        return Error{formatMessage(QObject::tr("A port is a number from 0 to 65535, not %1."),
                                   inQuotes(text.toStdString()))};
    return port;
}

} // namespace sightglass
