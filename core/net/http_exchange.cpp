#include "core/net/http_exchange.h"

#include "core/json/text.h"
#include "core/net/admission.h"

#include <QTcpSocket>
#include <QTimer>

namespace sightglass {

HttpExchange::HttpExchange(QTcpSocket *socket, size_t maxBodyBytes, QObject *parent)
    : QObject(parent)
    , m_socket(socket)
    , m_parser(maxBodyBytes)
{
    socket->setParent(this);
    connect(socket, &QTcpSocket::readyRead, this, &HttpExchange::read);
    connect(socket, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    QTimer::singleShot(headTimeout, this, [this] {
        if (m_parser.message().stage() == MessageParser::Stage::Head)
            hangUp();
    });
}

void HttpExchange::respond(int status, std::string_view text, Headers headers)
{
    headers.emplace_back("content-type", "text/plain; charset=utf-8");
    begin(status, headers);
    write(text);
    end();
}

void HttpExchange::begin(int status, const Headers &headers)
{
    std::string head = statusLineOf(status);
    for (const auto &[name, value] : headers)
        head.append(name).append(": ").append(value).append("\r\n");
    send(head + "transfer-encoding: chunked\r\nconnection: close\r\n\r\n");
}

void HttpExchange::write(std::string_view bytes)
{
    // An empty chunk would end the body.
    if (bytes.empty())
        return;
    std::string chunk = QByteArray::number(qulonglong(bytes.size()), 16).toStdString();
    send(chunk.append("\r\n").append(bytes).append("\r\n"));
}

void HttpExchange::end()
{
    send("0\r\n\r\n");
    hangUp();
}

void HttpExchange::hangUp()
{
    m_socket->disconnectFromHost();
}

qint64 HttpExchange::bytesToWrite() const
{
    return m_socket->bytesToWrite();
}

void HttpExchange::read()
{
    using Progress = RequestParser::Progress;
    const QByteArray bytes = m_socket->readAll();
    if (m_isRefused || m_parser.progress() != Progress::Incomplete)
        return;
    const bool hadHead = !request().method.empty();
    const Progress progress = m_parser.feed({bytes.constData(), size_t(bytes.size())});
    std::optional<Refusal> refusal = objectionTo(m_parser.message());
    if (!refusal && progress == Progress::TooLarge)
        refusal = {413, "The request is larger than this server accepts."};

    m_isRefused = refusal.has_value();
    if (refusal)
        refuseAndClose(*m_socket, *refusal);
    else if (progress == Progress::Complete)
        emit requestRead();
    else if (!hadHead && toLowerAscii(headerValue(request().headers, "expect")) == "100-continue")
        send(statusLineOf(100) + "\r\n");
}

void HttpExchange::send(const std::string &bytes)
{
    if (m_socket->state() == QAbstractSocket::ConnectedState)
        m_socket->write(bytes.data(), qint64(bytes.size()));
}

} // namespace sightglass
