#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QTcpSocket>

using namespace sightglass;
using Progress = RequestParser::Progress;

class LoopbackServerTest : public QObject
{
    Q_OBJECT

private slots:
    void readsARequestCutAnywhere()
    {
        const std::string_view bytes =
            "POST /a?b=1 HTTP/1.1\r\nX-Empty:\r\nX-Name: two words\r\nContent-Length: 5\r\n\r\nhello";
        for (size_t cut = 0; cut < bytes.size(); ++cut) {
            RequestParser parser(5);
            QCOMPARE(parser.feed(bytes.substr(0, cut)), Progress::Incomplete);
            QCOMPARE(parser.feed(bytes.substr(cut)), Progress::Complete);
            QCOMPARE(parser.request().url, "/a?b=1");
            QCOMPARE(parser.request().headers,
                     (Headers{{"x-empty", ""}, {"x-name", "two words"}, {"content-length", "5"}}));
            QCOMPARE(parser.request().body, "hello");
        }
    }

    void findsTheEndOfAMessageCutAnywhere_data()
    {
        QTest::addColumn<QByteArray>("message");
        QTest::newRow("chunks") << QByteArray("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                                              "2;x=y\r\na\n\r\n1\r\nb\r\n0\r\nX-Sum: 1\r\n\r\n");
        QTest::newRow("loose lines") << QByteArray("\r\nHTTP/1.1 200\nContent-Length: 3\n\na\nb");
        QTest::newRow("no reason") << QByteArray("HTTP/1.1 200\r\nContent-Length: 3\r\n\r\na\nb");
    }
    void findsTheEndOfAMessageCutAnywhere()
    {
        QFETCH(QByteArray, message);
        const std::string bytes = message.toStdString() + "HTTP/1.1 204 Next\r\n\r\n";
        for (size_t first = 1; first < bytes.size(); ++first) {
            for (size_t step = 1; step < bytes.size(); ++step) {
                std::string body;
                MessageParser parser(MessageParser::Kind::Response,
                                     [&](std::string_view piece) { body += piece; });
                size_t used = 0;
                while (parser.wantsMore() && used < bytes.size())
                    used += parser.feed(std::string_view(bytes).substr(used, used == 0 ? first : step));
                QCOMPARE(parser.stage(), MessageParser::Stage::Complete);
                QCOMPARE(used, size_t(message.size()));
                QCOMPARE(parser.head().headers.size(), size_t{1});
                QCOMPARE(body, "a\nb");
            }
        }
    }

    void refusesAChunkWhoseSizeNeverEnds()
    {
        RequestParser parser(5);
        parser.feed("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n");
        QCOMPARE(parser.feed(std::string(MessageParser::maxHeadBytes + 1, '0')), Progress::Malformed);
    }

    void limitsABodyOfUndeclaredLength()
    {
        RequestParser parser(5);
        QCOMPARE(parser.feed("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n"),
                 Progress::Incomplete);
        QCOMPARE(parser.feed("1\r\n!\r\n"), Progress::TooLarge);
    }

    void refusesBadRequests_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("status");
        QTest::newRow("not HTTP") << QByteArray("hello there\r\n") << QByteArray("400");
        QTest::newRow("too large, before its body")
            << QByteArray("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999999\r\n\r\n")
            << QByteArray("413");
        QTest::newRow("a foreign Host")
            << QByteArray("GET / HTTP/1.1\r\nHost: example.test\r\n\r\n") << QByteArray("403");
    }
    void refusesBadRequests()
    {
        QFETCH(QByteArray, request);
        const test::ScriptedServer server;
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, server.url().port());
        socket.write(request);
        QTRY_COMPARE(socket.state(), QAbstractSocket::UnconnectedState);
        QTEST(socket.readAll().split(' ').value(1), "status");
        QVERIFY(server.requests().empty());
    }
};

SIGHTGLASS_TEST(LoopbackServerTest)
#include "loopback_server_test.moc"
