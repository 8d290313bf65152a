#pragma once

#include "core/net/admission.h"
#include "core/tap/exchange_recorder.h"

#include <QObject>
#include <QTimer>

namespace sightglass {

/// One connection of an app to the tap, and the connection to the upstream that serves it. Bytes are
/// copied from one to the other; they are parsed only to check each request, and for the ExchangeRecorder.
/// Neither side is read while the other is behind. It deletes itself when the app's side has closed.
class ProxyConnection : public QObject
{
    Q_OBJECT

public:
    /// Takes ownership of `app`, and becomes the tap's child.
    ProxyConnection(QTcpSocket *app, Tap &tap);
    ~ProxyConnection() override;

private:
    enum class Mode {
        Http,
        Tunnel, ///< The upstream has agreed to another protocol, such as WebSocket.
        Closing, ///< Nothing more is passed on.
    };

    void awaitRequest();
    void readApp();
    size_t passRequest(std::string_view bytes);
    void beginExchange();
    void connectUpstream();
    void sendUpstream(std::string_view bytes);

    void readUpstream();
    size_t passResponse(std::string_view bytes);
    void awaitResponse();
    void finishResponse();
    void finishExchange();

    void takeUpstreamEnd();
    void takeAppEnd();
    void fail(const Refusal &refusal);
    void close();
    void dropUpstream();

    Tap &m_tap;
    QTcpSocket *m_app;
    QTcpSocket *m_upstream = nullptr;
    std::string m_unsent; ///< Until the upstream is connected.
    QTimer m_idleTimer;
    Mode m_mode = Mode::Http;
    std::optional<MessageParser> m_request;
    // From the end of a request's head to the end of its exchange.
    std::optional<MessageParser> m_response;
    std::optional<ExchangeRecorder> m_recorder;
    std::string m_responseBody; ///< Of the bytes that are being passed on.
    bool m_hasAnswered = false; ///< The app has had the head of a response, and can get no other.
};

} // namespace sightglass
