#pragma once

#include "core/net/http_exchange.h"

#include <QUrl>

class QTcpServer;

namespace sightglass {

/// An HTTP server that only this machine can reach. Each connection carries one request.
class LoopbackServer : public QObject
{
    Q_OBJECT

public:
    static constexpr size_t maxBodyBytes = 128 * 1024 * 1024;

    explicit LoopbackServer(QObject *parent = nullptr);

    /// Listens on a free port of 127.0.0.1, unless it already does, and returns the server's origin.
    Result<QUrl> listen();

signals:
    void requestReceived(sightglass::HttpExchange *exchange);

private:
    void acceptConnections();

    QTcpServer *m_server;
};

} // namespace sightglass
