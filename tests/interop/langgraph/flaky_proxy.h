#pragma once

#include <QTcpServer>
#include <QTcpSocket>
#include <QUrl>

namespace sightglass::test {

/// Passes connections on to a server on loopback, and drops them all when told to.
class FlakyProxy
{
public:
    explicit FlakyProxy(const QUrl &server)
    {
        m_listener.listen(QHostAddress::LocalHost);
        QObject::connect(&m_listener, &QTcpServer::newConnection, &m_listener, [this, server] {
            QTcpSocket *near = m_listener.nextPendingConnection();
            auto *far = new QTcpSocket(near);
            far->connectToHost(server.host(), server.port());
            for (const auto &[from, to] : {std::pair(near, far), std::pair(far, near)}) {
                QObject::connect(from, &QIODevice::readyRead, to,
                                 [from = from, to = to] { to->write(from->readAll()); });
                QObject::connect(from, &QTcpSocket::disconnected, to, &QTcpSocket::disconnectFromHost);
            }
        });
    }

    QUrl url() const { return {QString("http://127.0.0.1:%1").arg(m_listener.serverPort())}; }

    void dropAll()
    {
        for (QTcpSocket *socket : m_listener.findChildren<QTcpSocket *>())
            socket->abort();
    }

private:
    QTcpServer m_listener;
};

} // namespace sightglass::test
