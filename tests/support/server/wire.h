#pragma once

#include <QTcpSocket>
#include <QUrl>

#include <memory>

namespace sightglass::test {

/// One end of a TCP connection, for tests in which the very bytes matter.
class Wire
{
public:
    /// Connects to the port of `url` on loopback.
    explicit Wire(const QUrl &url);
    /// Takes ownership.
    explicit Wire(QTcpSocket *socket);

    QTcpSocket &socket() { return *m_socket; }
    void send(const QByteArray &bytes) { m_socket->write(bytes); }
    /// Waits for that many bytes, and returns fewer if they never come.
    QByteArray take(qsizetype count);
    /// Waits for `ending`, and returns all up to and with it.
    QByteArray takeThrough(const QByteArray &ending);
    /// Waits for the other end to hang up. If it does not, the result says so.
    QByteArray takeAll();

private:
    bool isClosed() const { return m_socket->state() == QAbstractSocket::UnconnectedState; }

    std::unique_ptr<QTcpSocket> m_socket;
};

/// A whole POST to localhost. Each line of `headers` ends in CRLF.
QByteArray postOf(const QByteArray &target, const QByteArray &body, const QByteArray &headers = {});
/// As a chunked body frames it.
QByteArray chunkOf(const QByteArray &bytes);

} // namespace sightglass::test
