#include "tests/support/server/wire.h"

#include <QHostAddress>
#include <QTest>

namespace sightglass::test {

Wire::Wire(const QUrl &url)
    : Wire(new QTcpSocket)
{
    m_socket->connectToHost(QHostAddress::LocalHost, url.port());
}

Wire::Wire(QTcpSocket *socket)
    : m_socket(socket)
{
    socket->setParent(nullptr);
}

QByteArray Wire::take(qsizetype count)
{
    std::ignore = QTest::qWaitFor([&] { return m_socket->bytesAvailable() >= count || isClosed(); });
    return m_socket->read(count);
}

QByteArray Wire::takeThrough(const QByteArray &ending)
{
    const auto place = [&] { return m_socket->peek(m_socket->bytesAvailable()).indexOf(ending); };
    std::ignore = QTest::qWaitFor([&] { return place() >= 0 || isClosed(); });
    return place() >= 0 ? m_socket->read(place() + ending.size()) : m_socket->readAll();
}

QByteArray Wire::takeAll()
{
    const bool hasClosed = QTest::qWaitFor([this] { return isClosed(); });
    return (hasClosed ? "" : "(still open) ") + m_socket->readAll();
}

QByteArray postOf(const QByteArray &target, const QByteArray &body, const QByteArray &headers)
{
    return "POST " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers
         + "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
}

QByteArray chunkOf(const QByteArray &bytes)
{
    return QByteArray::number(bytes.size(), 16) + "\r\n" + bytes + "\r\n";
}

} // namespace sightglass::test
