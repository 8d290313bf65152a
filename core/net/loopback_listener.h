#pragma once

#include "core/result.h"

#include <QObject>
#include <QUrl>

class QTcpServer;
class QTcpSocket;

namespace sightglass {

/// A port that only this machine can reach. Connections past the limit are answered with status 503.
class LoopbackListener : public QObject
{
    Q_OBJECT

public:
    /// A tap needs two descriptors for each, and a process commonly has 1,024.
    static constexpr int maxConnections = 256;

    explicit LoopbackListener(QObject *parent = nullptr);

    /// Listens on 127.0.0.1, unless it already does, and returns its origin. Port 0 takes a free one.
    Result<QUrl> listen(quint16 port);

signals:
    /// The receiver takes ownership, and deletes the socket to make room for another.
    void connected(QTcpSocket *socket);

private:
    void acceptConnections();

    QTcpServer *m_server;
    int m_connectionCount = 0;
};

/// Reads a port number as people type it.
Result<quint16> parsePort(const QString &text);

} // namespace sightglass
