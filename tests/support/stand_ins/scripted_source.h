#pragma once

#include "core/journal/entry.h"

#include <QPointer>
#include <QTcpServer>
#include <QUrlQuery>

class QWebSocket;
class QWebSocketServer;

namespace sightglass::test {

/// A loopback server of the kind that a thread stays attached to. On one port it answers with JSON, holds
/// the event stream of any path that ends in /stream, and accepts a WebSocket.
class ScriptedSource : public QObject
{
    Q_OBJECT

public:
    struct Answer {
        Json body;
        int status = 200;
    };
    using Route = std::function<Answer(const QUrlQuery &query, const Json &body)>;

    ScriptedSource();
    ~ScriptedSource() override;

    QUrl url() const;
    /// For every path that ends in `ending`. Any other is not found.
    void route(const QString &ending, Route route) { m_routes[ending] = std::move(route); }
    void route(const QString &ending, const Json &body, int status = 200);
    /// Which every request but /health must then carry.
    void requireKey(const QByteArray &key) { m_key = key; }
    /// As "GET /ws?sinceSeq=0", and then the body if there was one.
    const QStringList &requests() const { return m_requests; }

    bool hasSocket() const;
    bool hasStream() const;
    void sendOnSocket(const Json &frame);
    void sendOnStream(const Json &event);
    void writeOnStream(const std::string &bytes);
    /// Drops every connection, and listens no more until comeBack().
    void vanish();
    void comeBack();

private:
    void read(QTcpSocket *socket);
    void answer(QTcpSocket *socket, const QUrl &target, const Json &body, bool hasKey);

    QTcpServer m_server;
    quint16 m_port = 0;
    QWebSocketServer *m_upgrader;
    QPointer<QWebSocket> m_socket;
    QPointer<QTcpSocket> m_stream;
    std::map<QString, Route> m_routes;
    QByteArray m_key;
    QStringList m_requests;
};

} // namespace sightglass::test
