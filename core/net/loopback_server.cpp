#include "core/net/loopback_server.h"

#include <QNetworkProxy>
#include <QTcpServer>

namespace sightglass {

LoopbackServer::LoopbackServer(QObject *parent)
    : QObject(parent)
    , m_server(new QTcpServer(this))
{
    m_server->setProxy(QNetworkProxy::NoProxy);
    connect(m_server, &QTcpServer::newConnection, this, &LoopbackServer::acceptConnections);
}

Result<QUrl> LoopbackServer::listen()
{
    if (!m_server->isListening() && !m_server->listen(QHostAddress::LocalHost))
        return Error{"No port could be opened on 127.0.0.1: " + m_server->errorString().toStdString() + "."};
    return QUrl(QStringLiteral("http://127.0.0.1:%1").arg(m_server->serverPort()));
}

void LoopbackServer::acceptConnections()
{
    while (QTcpSocket *socket = m_server->nextPendingConnection()) {
        auto *exchange = new HttpExchange(socket, maxBodyBytes, this);
        connect(exchange, &HttpExchange::requestRead, this,
                [this, exchange] { emit requestReceived(exchange); });
    }
}

} // namespace sightglass
