#include "core/net/loopback_listener.h"
#include "tests/core/tap/tapped_server.h"
#include "tests/support/suite.h"

#include <deque>

using namespace sightglass;
using namespace sightglass::test;
using How = Entry::End::How;

namespace {

QByteArray requestOf(const QByteArray &line, const QByteArray &headers = {})
{
    return line + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n";
}

/// Writes until nothing more is taken, or until `most` has been. Returns how much was written.
qint64 flood(QTcpSocket &socket, qint64 most)
{
    const QByteArray block(1 << 20, 'x');
    qint64 written = 0;
    while (written < most && QTest::qWaitFor([&] { return socket.bytesToWrite() == 0; }, 500))
        written += socket.write(block);
    return written;
}

} // namespace

class PassingTest : public QObject
{
    Q_OBJECT

private slots:
    void passesBytesUnchanged_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("response");
        QTest::newRow("a stream, with chunk extensions and a trailer")
            << postOf("/agent?a=%7e", runInput, "x-ODD:  spaced \r\nCookie: a=1\r\nCookie: b=2\r\n")
            << streamHead + "3;x=y\r\n\xff\r\n\r\n0\r\nX-Sum: 1\r\n\r\n";
        QTest::newRow("a chunked request") << requestOf("POST /", "Transfer-Encoding: chunked\r\n")
                                                  + chunkOf("{") + chunkOf("}") + chunkOf("")
                                           << emptyResponse;
        QTest::newRow("a preflight")
            << requestOf("OPTIONS /agent", "Origin: http://localhost:5173\r\n")
            << QByteArray("HTTP/1.1 204 No Content\r\nAccess-Control-Allow-Origin: *\r\n\r\n");
        QTest::newRow("an error") << postOf("/", runInput)
                                  << QByteArray("HTTP/1.1 422 Nope\r\nContent-Length: 2\r\n\r\n{}");
        QTest::newRow("HEAD declares a body that it lacks")
            << requestOf("HEAD /") << QByteArray("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n");
        QTest::newRow("so does 304") << requestOf("GET /")
                                     << QByteArray("HTTP/1.1 304 Not Modified\r\nContent-Length: 9\r\n\r\n");
        QTest::newRow("early hints") << requestOf("GET /")
                                     << "HTTP/1.1 103 Early Hints\r\n\r\n" + emptyResponse;
        QTest::newRow("line feeds alone, and no reason")
            << requestOf("GET /") << QByteArray("HTTP/1.1 200\nContent-Length: 2\n\n{}");
        QTest::newRow("an upgrade that is not taken up")
            << postOf("/", runInput, "Connection: Upgrade\r\nUpgrade: h2c\r\n") << emptyResponse;
    }
    void passesBytesUnchanged()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, response);
        TappedServer tapped;
        Wire app(tapped.url);
        // The second is sent without waiting, and shows that the end of the first was found.
        app.send(request + request);
        Wire upstream = tapped.accept();
        for (int turn = 0; turn < 2; ++turn) {
            QCOMPARE(upstream.take(tapped.forwarded(request).size()), tapped.forwarded(request));
            upstream.send(response);
            QCOMPARE(app.take(response.size()), response);
        }
    }

    void passesEachPieceAsItComes()
    {
        TappedServer tapped;
        Wire app(tapped.url);
        app.send(requestOf("POST /", "Expect: 100-continue\r\nContent-Length: 2\r\n"));
        Wire upstream = tapped.accept();
        QVERIFY(upstream.takeThrough("\r\n\r\n").contains("Expect"));
        upstream.send("HTTP/1.1 100 Continue\r\n\r\n");
        QCOMPARE(app.takeThrough("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
        for (const char *piece : {"{", "}"}) {
            app.send(piece);
            QCOMPARE(upstream.take(1), piece);
        }
        for (const QByteArray &piece : {streamHead, QByteArray("9\r\nda"), QByteArray("ta:")}) {
            upstream.send(piece);
            QCOMPARE(app.take(piece.size()), piece);
        }
        // Nothing has told the protocol, so the recording waits for the end.
        upstream.socket().close();
        QTRY_COMPARE(tapped.recordedBody, "data:");
    }

    void readdresses_data()
    {
        QTest::addColumn<QString>("upstream");
        QTest::addColumn<QByteArray>("asked");
        QTest::addColumn<QByteArray>("arrives");
        const auto add = [](const char *upstream, const char *asked, const char *arrives) {
            QTest::addRow("%s for %s", asked, upstream)
                << upstream << QByteArray(asked) << QByteArray(arrives);
        };
        add("/agent", "/", "/agent");
        add("/agent", "/agent?x=1", "/agent?x=1");
        add("/agent/", "/agent", "/agent");
        add("/api", "/threads/1", "/api/threads/1");
        add("/api", "/api/threads/1", "/api/threads/1");
        add("/api", "/apiary", "/api/apiary");
        add("/?key=k&v=1", "/a?v=2", "/a?v=2&key=k");
        add("", "//example.test/a", "//example.test/a");
        add("", "http://localhost/a", "/a");
    }
    void readdresses()
    {
        QFETCH(QString, upstream);
        QFETCH(QByteArray, asked);
        QFETCH(QByteArray, arrives);
        TappedServer tapped("http://ada:pw@%1" + upstream);
        Wire app(tapped.url);
        app.send(requestOf("GET " + asked));
        QCOMPARE(tapped.accept().takeThrough("\r\n\r\n"),
                 tapped.forwarded(requestOf("GET " + arrives, "Authorization: Basic YWRhOnB3\r\n")));
    }

    void tunnelsAWebSocket()
    {
        TappedServer tapped;
        Wire app(tapped.url);
        app.send(requestOf("GET /threads/t/stream/events", "Connection: Upgrade\r\nUpgrade: websocket\r\n"));
        Wire upstream = tapped.accept();
        upstream.takeThrough("\r\n\r\n");
        const QByteArray opening =
            "HTTP/1.1 101 Switching\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n\x81\x02hi";
        upstream.send(opening);
        QCOMPARE(app.take(opening.size()), opening);
        app.send("\x81\x02ho");
        app.socket().disconnectFromHost();
        QCOMPARE(upstream.takeAll(), "\x81\x02ho");
        QCOMPARE(tapped.recording, "");
    }

    void passesAHangUpOn_data()
    {
        QTest::addColumn<bool>("byApp");
        QTest::addColumn<QByteArray>("response");
        QTest::addColumn<How>("how");
        QTest::newRow("the app's") << true << streamHead + chunkOf("a") << How::Closed;
        QTest::newRow("the upstream's") << false << streamHead + chunkOf("a") << How::Lost;
        QTest::newRow("one that ends a body of no length")
            << false << QByteArray("HTTP/1.0 200 OK\r\n\r\na") << How::Complete;
        QTest::newRow("an idle upstream's") << false << emptyResponse << How::Complete;
    }
    void passesAHangUpOn()
    {
        QFETCH(bool, byApp);
        QFETCH(QByteArray, response);
        TappedServer tapped;
        Wire app(tapped.url);
        app.send(postOf("/", runInput));
        Wire upstream = tapped.accept();
        upstream.takeThrough(runInput);
        upstream.send(response);
        QCOMPARE(app.take(response.size()), response);
        (byApp ? app : upstream).socket().disconnectFromHost();
        QCOMPARE((byApp ? upstream : app).takeAll(), "");
        QTRY_VERIFY(tapped.end);
        QTEST(tapped.end->how, "how");
    }

    void slowsDownWhoeverIsFaster_data()
    {
        QTest::addColumn<bool>("isUpload");
        QTest::newRow("the upstream") << false;
        QTest::newRow("the app") << true;
    }
    void slowsDownWhoeverIsFaster()
    {
        QFETCH(bool, isUpload);
        constexpr qint64 whole = 256 << 20;
        const QByteArray length = "Content-Length: " + QByteArray::number(whole) + "\r\n";
        TappedServer tapped;
        Wire app(tapped.url);
        app.send(requestOf("PUT /", isUpload ? length : ""));
        Wire upstream = tapped.accept();
        upstream.takeThrough("\r\n\r\n");
        upstream.send("HTTP/1.1 200 OK\r\n" + length + "\r\n");
        app.takeThrough("\r\n\r\n");

        Wire &reader = isUpload ? upstream : app;
        reader.socket().setReadBufferSize(64 << 10);
        const qint64 written = flood((isUpload ? app : upstream).socket(), whole);
        QVERIFY(written < whole);
        qint64 received = reader.socket().readAll().size();
        connect(&reader.socket(), &QTcpSocket::readyRead, this,
                [&] { received += reader.socket().readAll().size(); });
        QTRY_COMPARE_WITH_TIMEOUT(received, written, 60'000);
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("cause");
        const auto add = [](const char *name, const QByteArray &request, const char *status,
                            const char *cause) {
            QTest::newRow(name) << request << QByteArray(status) << QByteArray(cause);
        };
        add("a foreign Host", "GET / HTTP/1.1\r\nHost: example.test\r\n\r\n", "403", "example.test");
        add("a look-alike", "GET / HTTP/1.1\r\nHost: localhost.example.test\r\n\r\n", "403", "Host");
        add("no Host", "GET / HTTP/1.0\r\n\r\n", "400", "Host");
        add("two Hosts", requestOf("GET /", "Host: example.test\r\n"), "400", "Host");
        add("another server's URL", requestOf("GET http://example.test/"), "403", "forward proxy");
        add("CONNECT", requestOf("CONNECT example.test:443"), "403", "forward proxy");
        add("not HTTP", "\x16\x03\x01 hello", "400", "not a valid HTTP request");
        add("two lengths", postOf("/", "{}", "Transfer-Encoding: chunked\r\n"), "400", "Content-Length");
        add("a body without an end", requestOf("POST /", "Transfer-Encoding: gzip\r\n"), "400",
            "Transfer-Encoding");
        add("endless headers", requestOf("GET /", "X: " + QByteArray(1 << 20, 'x')), "431", "64 KiB");
    }
    void refuses()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, cause);
        TappedServer tapped;
        Wire app(tapped.url);
        // Being the second on its connection saves no request from the checks.
        app.send(requestOf("GET /") + request);
        Wire upstream = tapped.accept();
        upstream.takeThrough("\r\n\r\n");
        upstream.send(emptyResponse);
        const QByteArray answer = app.takeAll();
        QVERIFY2(answer.startsWith(emptyResponse + "HTTP/1.1 " + status) && answer.contains(cause), answer);
        QCOMPARE(upstream.takeAll(), "");
    }

    void explainsAnUpstreamThatFails_data()
    {
        QTest::addColumn<QByteArray>("reply");
        QTest::addColumn<QByteArray>("cause");
        QTest::newRow("down") << QByteArray() << QByteArray("Nothing is listening on 127.0.0.1:");
        QTest::newRow("half a head") << QByteArray("HTTP/1.1 2") << QByteArray("without an HTTP response");
        QTest::newRow("another protocol") << QByteArray("SSH-2.0\r\n") << QByteArray("not valid HTTP");
    }
    void explainsAnUpstreamThatFails()
    {
        QFETCH(QByteArray, reply);
        QFETCH(QByteArray, cause);
        TappedServer tapped;
        const quint16 port = tapped.server.serverPort();
        if (reply.isNull())
            tapped.server.close();
        Wire app(tapped.url);
        app.send(postOf("/", runInput));
        if (!reply.isNull()) {
            Wire upstream = tapped.accept();
            upstream.takeThrough(runInput);
            upstream.send(reply);
            upstream.socket().flush();
        }
        const QByteArray answer = app.takeAll();
        QVERIFY2(answer.startsWith("HTTP/1.1 502") && answer.contains(cause), answer);
        QVERIFY(tapped.end && tapped.end->how == How::Lost && tapped.recording.contains(cause));

        QVERIFY(tapped.server.isListening() || tapped.server.listen(QHostAddress::LocalHost, port));
        Wire later(tapped.url);
        later.send(requestOf("GET /"));
        QVERIFY(tapped.accept().takeThrough("\r\n").startsWith("GET /"));
    }

    void limitsItsConnections()
    {
        TappedServer tapped;
        std::deque<Wire> idle;
        for (int count = 0; count < LoopbackListener::maxConnections; ++count)
            idle.emplace_back(tapped.url);
        QVERIFY(Wire(tapped.url).takeAll().startsWith("HTTP/1.1 503"));

        idle.clear();
        const auto isServed = [&] {
            Wire app(tapped.url);
            app.send("nonsense\r\n");
            return app.takeAll().startsWith("HTTP/1.1 400");
        };
        QTRY_VERIFY(isServed());
    }

    void refusesAPortThatIsTaken()
    {
        const TappedServer tapped;
        QVERIFY(Tap(tapped.tap.upstream()).listen(tapped.url.port()).error().message.find("already in use")
                != std::string::npos);
        QVERIFY(Tap({QUrl("http://localhost:5999")}).listen(5999).error().message.find("upstream itself")
                != std::string::npos);
    }
};

SIGHTGLASS_TEST(PassingTest)
#include "passing_test.moc"
