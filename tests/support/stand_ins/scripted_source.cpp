#include "tests/support/stand_ins/scripted_source.h"

#include <QRegularExpression>
#include <QWebSocket>
#include <QWebSocketServer>

namespace sightglass::test {

ScriptedSource::ScriptedSource()
    : m_upgrader(new QWebSocketServer({}, QWebSocketServer::NonSecureMode, this))
{
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        QTcpSocket *socket = m_server.nextPendingConnection();
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(socket); });
    });
    connect(m_upgrader, &QWebSocketServer::newConnection, this, [this] {
        m_socket = m_upgrader->nextPendingConnection();
        m_socket->setParent(m_upgrader);
    });
    comeBack();
}

ScriptedSource::~ScriptedSource() = default;

QUrl ScriptedSource::url() const
{
    return {"http://127.0.0.1:" + QString::number(m_port)};
}

void ScriptedSource::route(const QString &ending, const Json &body, int status)
{
    route(ending, [body, status](const QUrlQuery &, const Json &) { return Answer{body, status}; });
}

bool ScriptedSource::hasSocket() const
{
    return m_socket && m_socket->isValid();
}

bool ScriptedSource::hasStream() const
{
    return m_stream && m_stream->state() == QAbstractSocket::ConnectedState;
}

void ScriptedSource::sendOnSocket(const Json &frame)
{
    m_socket->sendTextMessage(QString::fromStdString(frame.serialize()));
}

void ScriptedSource::sendOnStream(const Json &event)
{
    writeOnStream("data: " + event.serialize() + "\n\n");
}

void ScriptedSource::writeOnStream(const std::string &bytes)
{
    m_stream->write(bytes.data(), qint64(bytes.size()));
}

void ScriptedSource::vanish()
{
    m_server.close();
    if (m_socket)
        m_socket->abort();
    for (QTcpSocket *socket : m_server.findChildren<QTcpSocket *>())
        socket->abort();
}

void ScriptedSource::comeBack()
{
    m_server.listen(QHostAddress::LocalHost, m_port);
    m_port = m_server.serverPort();
}

void ScriptedSource::read(QTcpSocket *socket)
{
    static const QRegularExpression length("content-length: (\\d+)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QByteArray bytes = socket->peek(socket->bytesAvailable());
    const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
    const QByteArray head = bytes.left(headEnd);
    const QByteArray body = bytes.mid(headEnd + 4);
    if (headEnd < 0 || body.size() < length.match(head).captured(1).toInt())
        return;
    socket->disconnect(this);
    const QList<QByteArray> words = head.split(' ');
    m_requests.append((words[0] + ' ' + words[1] + ' ' + body).trimmed());

    const bool hasKey = m_key.isEmpty() || words[1] == "/health" || head.contains(": " + m_key);
    if (hasKey && head.contains("Sec-WebSocket-Key"))
        m_upgrader->handleConnection(socket);
    else
        answer(socket, QUrl(words[1]), Json::parseOrAbsent(body.toStdString()), hasKey);
}

void ScriptedSource::answer(QTcpSocket *socket, const QUrl &target, const Json &body, bool hasKey)
{
    const auto route =
        std::ranges::find_if(m_routes, [&](const auto &each) { return target.path().endsWith(each.first); });
    if (hasKey && route == m_routes.end() && target.path().endsWith("/stream")) {
        m_stream = socket;
        socket->write("HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n");
        return;
    }
    Answer answer{Json::object({{"detail", "Not found"}}), 404};
    if (!hasKey)
        answer = {Json::object({{"error", Json::object({{"message", "Missing or invalid API key"}})}}), 401};
    else if (route != m_routes.end())
        answer = route->second(QUrlQuery(target), body);
    const QByteArray text = QByteArray::fromStdString(answer.body.serialize());
    socket->write("HTTP/1.1 " + QByteArray::number(answer.status)
                  + " Scripted\r\nconnection: close\r\ncontent-type: application/json\r\ncontent-length: "
                  + QByteArray::number(text.size()) + "\r\n\r\n" + text);
    socket->disconnectFromHost();
}

} // namespace sightglass::test
