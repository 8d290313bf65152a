#pragma once

#include "core/net/http_exchange.h"
#include "core/net/loopback_listener.h"

namespace sightglass {

/// An HTTP server that only this machine can reach. Each connection carries one request.
class LoopbackServer : public QObject
{
    Q_OBJECT

public:
    static constexpr size_t maxBodyBytes = 128 * 1024 * 1024;

    explicit LoopbackServer(QObject *parent = nullptr);

    /// See LoopbackListener::listen().
    Result<QUrl> listen(quint16 port = 0) { return m_listener->listen(port); }

signals:
    void requestReceived(sightglass::HttpExchange *exchange);

private:
    LoopbackListener *m_listener;
};

} // namespace sightglass
