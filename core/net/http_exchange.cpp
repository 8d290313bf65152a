#include "core/net/http_exchange.h"

#include <QTcpSocket>

#include <http_parser.h>

namespace sightglass {

HttpExchange::HttpExchange(QTcpSocket *socket, size_t maxBodyBytes, QObject *parent)
    : QObject(parent)
    , m_socket(socket)
    , m_parser(maxBodyBytes)
{
    socket->setParent(this);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &HttpExchange::read);
    connect(socket, &QTcpSocket::disconnected, this, &QObject::deleteLater);
}

void HttpExchange::respond(int status, std::string_view text)
{
    begin(status, {{"content-type", "text/plain; charset=utf-8"}});
    write(text);
    end();
}

void HttpExchange::begin(int status, const Headers &headers)
{
    std::string head = "HTTP/1.1 " + std::to_string(status) + ' '
                     + http_status_str(static_cast<http_status>(status)) + "\r\n";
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
    if (m_parser.progress() != Progress::Incomplete)
        return;
    switch (m_parser.feed({bytes.constData(), size_t(bytes.size())})) {
    case Progress::Incomplete:
        break;
    case Progress::Complete:
        emit requestRead();
        break;
    case Progress::Malformed:
        respond(400, "This is not an HTTP request.");
        break;
    case Progress::TooLarge:
        respond(413, "The request is larger than this server accepts.");
        break;
    }
}

void HttpExchange::send(const std::string &bytes)
{
    if (m_socket->state() == QAbstractSocket::ConnectedState)
        m_socket->write(bytes.data(), qint64(bytes.size()));
}

} // namespace sightglass
