#pragma once

#include "core/tap/tap.h"
#include "tests/support/server/wire.h"

#include <QTcpServer>
#include <QTest>

namespace sightglass::test {

inline const QByteArray runInput = R"({"threadId":"t","runId":"r","messages":[]})";
inline const QByteArray streamHead =
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
inline const QByteArray emptyResponse = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";

/// A tap in front of a port whose connections the test answers by hand.
struct TappedServer {
    /// `%1` in `upstream` stands for the server's address.
    explicit TappedServer(const QString &upstream = QStringLiteral("http://%1"))
        : address(server.listen(QHostAddress::LocalHost)
                      ? "127.0.0.1:" + QByteArray::number(server.serverPort())
                      : "")
        , tap({QUrl(upstream.arg(address))})
        , url(*tap.listen(0))
    {
        QObject::connect(&tap, &Tap::entryMade, &tap,
                         [this](const ConversationName &name, const Entry &entry) {
                             if (std::holds_alternative<Entry::Request>(entry.content))
                                 conversations << QString::fromStdString(name.protocol + ' ' + name.id);
                             if (const auto *data = std::get_if<Entry::Data>(&entry.content))
                                 recordedBody += QByteArray::fromStdString(data->bytes);
                             if (const auto *ended = std::get_if<Entry::End>(&entry.content))
                                 end = *ended;
                             recording += QByteArray::fromStdString(recordingLine(entry));
                         });
    }

    Wire accept()
    {
        const bool hasCome = QTest::qWaitFor([this] { return server.hasPendingConnections(); });
        return Wire(hasCome ? server.nextPendingConnection() : new QTcpSocket);
    }

    /// `request` as the server should get it.
    QByteArray forwarded(QByteArray request) const
    {
        return request.replace("Host: localhost", "Host: " + address);
    }

    QStringList conversations; ///< That of each request that was recorded, as "protocol id".
    QByteArray recording;
    QByteArray recordedBody;
    std::optional<Entry::End> end;
    QTcpServer server;
    QByteArray address;
    Tap tap;
    QUrl url;
};

} // namespace sightglass::test
