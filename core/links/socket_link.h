#pragma once

#include "core/links/link.h"

#include <QAbstractSocket>

class QWebSocket;

namespace sightglass {

/// One WebSocket. Each message that arrives is one entry of data, and each that is sent is one text frame.
class SocketLink : public Link
{
    Q_OBJECT

public:
    /// The request's URL is http or https. A socket lasts, so it has no limit on all that it brings.
    SocketLink(HttpRequest request, int64_t number, QObject *parent = nullptr);
    ~SocketLink() override;

private:
    void connectToPeer() override;
    void write(const std::string &message) override;
    void hangUp() override;

    void take(std::string message);
    void fail(QAbstractSocket::SocketError error);
    void checkPulse();

    HttpRequest m_request;
    QWebSocket *m_socket;
    QTimer m_pulse;
    bool m_wasConnected = false;
    bool m_awaitsAnswer = true;
};

} // namespace sightglass
