#include "core/net/loopback_server.h"

#include <QTcpSocket>

namespace sightglass {

LoopbackServer::LoopbackServer(QObject *parent)
    : QObject(parent)
    , m_listener(new LoopbackListener(this))
{
    connect(m_listener, &LoopbackListener::connected, this, [this](QTcpSocket *socket) {
        auto *exchange = new HttpExchange(socket, maxBodyBytes, this);
        connect(exchange, &HttpExchange::requestRead, this,
                [this, exchange] { emit requestReceived(exchange); });
    });
}

} // namespace sightglass
