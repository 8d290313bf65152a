#include "tests/core/net/watched_stream.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QNetworkProxy>
#include <QScopeGuard>

#include <list>

using namespace sightglass;
using namespace sightglass::test;
using namespace std::chrono_literals;
using How = Entry::End::How;
using Then = Reply::Then;

namespace {

constexpr size_t mebibyte = 1024 * 1024;

std::string addressOf(const QUrl &url)
{
    return url.authority().toStdString();
}

Reply redirect(int status, const QUrl &to)
{
    return {.status = status, .headers = {{"location", to.toString().toStdString()}}};
}

} // namespace

class HttpLinkTest : public QObject
{
    Q_OBJECT

private slots:
    void refusesAStreamPastTheLimitUntilOneEnds()
    {
        ScriptedServer server(std::deque<Reply>(HttpLink::maxOpen + 1, {"open", Then::Hold}));
        std::list<WatchedStream> open;
        while (open.size() < HttpLink::maxOpen)
            open.emplace_back(server.url());
        QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), open.size(), 60'000);
        const WatchedStream refused(server.url());
        QVERIFY(refused.end
                && refused.end->reason.starts_with("Too many streams are open: the limit is 200."));
        open.pop_front();
        const WatchedStream next(server.url());
        QTRY_COMPARE(next.body, "open");
    }

    void reportsOneLinkInOrder()
    {
        ScriptedServer server({{"first", Then::Hold}});
        WatchedStream watched(server.url());
        QTRY_COMPARE(watched.body, "first");
        QVERIFY(!watched.end);
        server.held()->write("second");
        server.held()->end();
        QTRY_VERIFY(watched.end);

        QCOMPARE(watched.end->how, How::Complete);
        QCOMPARE(watched.body, "firstsecond");
        QCOMPARE(std::get<Entry::Request>(watched.entries[0].content).body, "{}");
        QCOMPARE(std::get<Entry::Response>(watched.entries[1].content).status, 200);
        QCOMPARE(headerValue(watched.response.headers, "content-type"), "text/event-stream");
        QVERIFY(std::ranges::all_of(watched.entries, [](const Entry &e) { return e.link == 7 && e.at > 0; }));
        QCOMPARE(server.requests()[0].method, "POST");
        QCOMPARE(server.requests()[0].body, "{}");
    }

    void sendsCredentialsWithoutReportingThem()
    {
        ScriptedServer server({{.headers = {{"Set-Cookie", "id=hunter2"}}}});
        QUrl url = server.url("/agent?api_key=hunter2&raw=0");
        url.setUserInfo("ada:hunter2");
        WatchedStream watched(url, {{"x-custom", "hunter2"}, {"x-custom", "more"}, {"accept", "text/plain"}});
        QTRY_VERIFY(watched.end);

        const Entry::Request &received = server.requests()[0];
        QCOMPARE(received.url, "/agent?api_key=hunter2&raw=0");
        QCOMPARE(headerValue(received.headers, "x-custom"), "hunter2, more");
        QCOMPARE(headerValue(received.headers, "authorization"), "Basic YWRhOmh1bnRlcjI=");
        const auto &reported = std::get<Entry::Request>(watched.entries[0].content);
        QCOMPARE(reported.url, "http://***@" + addressOf(server.url()) + "/agent?api_key=***&raw=0");
        QCOMPARE(reported.headers,
                 (Headers{{"x-custom", "***"}, {"x-custom", "***"}, {"accept", "text/plain"}}));
        QCOMPARE(headerValue(watched.response.headers, "set-cookie"), "***");
    }

    void runsManyStreamsToOneHostAtOnce()
    {
        ScriptedServer server(std::deque<Reply>(20, {"open", Then::Hold}));
        std::list<WatchedStream> streams;
        for (int i = 0; i < 20; ++i)
            streams.emplace_back(server.url());
        QTRY_COMPARE(std::ranges::count(streams, "open", &WatchedStream::body), 20);
    }

    void neverRepeatsAPost()
    {
        ScriptedServer server({{.then = Then::HangUp, .status = 0}, {"the second run"}});
        WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(server.requests().size(), 1);
        QCOMPARE(watched.end->how, How::Lost);
        QCOMPARE(watched.end->reason, "The server at " + addressOf(server.url())
                                          + " closed the connection without an HTTP response.");
    }

    void sendsALargeBodyWhole()
    {
        ScriptedServer server({{"ok"}});
        const std::string body = std::string(5 * mebibyte, 'x') + "end";
        WatchedStream watched(HttpRequest{.url = server.url(), .body = body});
        QTRY_VERIFY(watched.end);
        QVERIFY(server.requests().at(0).body == body);
    }

    void doesNotFollowARedirectToAnotherOrigin_data()
    {
        QTest::addColumn<int>("status");
        for (const int status : {302, 307, 308})
            QTest::addRow("%d", status) << status;
    }
    void doesNotFollowARedirectToAnotherOrigin()
    {
        QFETCH(int, status);
        const ScriptedServer other;
        ScriptedServer server({redirect(status, other.url("/?token=hunter2"))});
        WatchedStream watched(server.url(), {{"authorization", "Bearer hunter2"}});
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->reason,
                 "The server redirected to http://" + addressOf(other.url())
                     + "/?token=***, which was not followed because it is another origin.");
        QVERIFY(other.requests().empty());
    }

    void followsARedirectThatKeepsThePost()
    {
        ScriptedServer server({redirect(307, QUrl("/agent/")), {"arrived"}});
        WatchedStream watched(server.url(), {{"x-api-key", "k"}});
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.response.status, 200);
        QCOMPARE(watched.body, "arrived");
        QCOMPARE(server.requests().at(1).url, "/agent/");
        QCOMPARE(server.requests().at(1).body, "{}");
        QCOMPARE(headerValue(server.requests().at(1).headers, "x-api-key"), "k");
    }

    void doesNotTurnAPostIntoAGet()
    {
        ScriptedServer server({redirect(302, QUrl("/login"))});
        WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QVERIFY(watched.end->reason.ends_with("because status 302 would drop the message."));
        QCOMPARE(server.requests().size(), 1);
    }

    void leavesARedirectLoop()
    {
        ScriptedServer server(std::deque<Reply>(10, redirect(308, QUrl("/agent"))));
        WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->reason, "The server redirected more than 5 times.");
    }

    void slowsTheServerWhileBlocked()
    {
        const std::string flood(48 * mebibyte, 'x');
        ScriptedServer server({{flood, Then::Hold}, {flood}});
        WatchedStream paused(server.url());
        paused.stream.setBlocked(true);
        QTRY_VERIFY(server.held());

        // By the time a later stream has taken as much, an unlimited buffer would have taken it all.
        const WatchedStream later(server.url());
        QTRY_VERIFY_WITH_TIMEOUT(later.end, 60'000);
        QVERIFY(server.held()->bytesToWrite() > qint64(flood.size() / 2));
        QVERIFY(paused.body.empty());

        server.held()->end();
        paused.stream.setBlocked(false);
        QTRY_VERIFY_WITH_TIMEOUT(paused.end, 60'000);
        QCOMPARE(paused.body.size(), flood.size());
    }

    void tellsAStallFromStop()
    {
        ScriptedServer server({{"partial", Then::Hold}, {"partial", Then::Hold}});
        const WatchedStream stalled(HttpRequest{.url = server.url(), .body = "{}", .idleTimeout = 1500ms});
        QTRY_VERIFY(stalled.end);
        QCOMPARE(stalled.end->how, How::Lost);
        QCOMPARE(stalled.end->reason, "The server sent nothing for 1.5 s.");
        QCOMPARE(stalled.body, "partial");

        WatchedStream stopped(server.url());
        QTRY_COMPARE(stopped.body, "partial");
        stopped.stream.close();
        stopped.stream.close();
        QCOMPARE(stopped.end->how, How::Closed);
        QTRY_VERIFY(!server.held());
        QCOMPARE(stopped.entries.size(), 4);
    }

    void takesAnyByteAsASignOfLife()
    {
        ScriptedServer server({{":", Then::Hold}});
        const WatchedStream watched(HttpRequest{.url = server.url(), .body = "{}", .idleTimeout = 1500ms});
        QTRY_VERIFY(server.held());
        QTimer keepAlive;
        keepAlive.callOnTimeout(server.held(), [&] { server.held()->write(":"); });
        keepAlive.start(100ms);
        QTRY_VERIFY_WITH_TIMEOUT(watched.body.size() > 20 || watched.end, 30'000);
        QVERIFY(!watched.end);
    }

    void tellsKeepAlivesWhereverTheyAreCut()
    {
        KeepAliveFilter filter;
        QVERIFY(!filter.saysSomething(": pi"));
        QVERIFY(!filter.saysSomething("ng\r\n\r\n \n"));
        QVERIFY(filter.saysSomething("data"));
        QVERIFY(filter.saysSomething(": {}\n\n:"));
        QVERIFY(!filter.saysSomething("data: {}\n\n"));
    }

    void takesPingEventsForKeepAlives_data()
    {
        QTest::addColumn<QByteArray>("frame");
        QTest::addColumn<bool>("isSpeech");
        QTest::newRow("a ping with a time") << QByteArray("event: ping\r\ndata: 12:00\r\n\r\n") << false;
        QTest::newRow("a heartbeat") << QByteArray("event:heartbeat\ndata: {}\n\n") << false;
        QTest::newRow("a retry field") << QByteArray("retry: 3000\n\n") << false;
        QTest::newRow("another event") << QByteArray("event: pinged\ndata: {}\n\n") << true;
    }
    void takesPingEventsForKeepAlives()
    {
        QFETCH(QByteArray, frame);
        const std::string bytes = frame.toStdString();
        for (size_t cut = 0; cut <= bytes.size(); ++cut) {
            KeepAliveFilter filter;
            const bool startSpeaks = filter.saysSomething(bytes.substr(0, cut));
            QTEST(filter.saysSomething(bytes.substr(cut)) || startSpeaks, "isSpeech");
            QVERIFY(filter.saysSomething("data: {}\n\n"));
        }
    }

    void decompressesWhileTheResponseIsOpen()
    {
        ScriptedServer server({deflated({"data: {}\n\n", Then::Hold})});
        const WatchedStream watched(server.url(), {{"accept-encoding", "deflate"}});
        QTRY_COMPARE(watched.body, "data: {}\n\n");
        QVERIFY(!watched.end);
    }

    void acceptsAResponseThatCompressesVeryWell()
    {
        ScriptedServer server({deflated({std::string(16 * mebibyte, 'x'), Then::End})});
        const WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->how, How::Complete);
        QCOMPARE(watched.body.size(), 16 * mebibyte);
    }

    void endsAResponsePastItsLimit()
    {
        ScriptedServer server({deflated({std::string(16 * mebibyte, 'x'), Then::End})});
        const WatchedStream watched(
            HttpRequest{.url = server.url(), .body = "{}", .maxResponseMebibytes = 2});
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->reason, "The response is larger than the limit of 2 MiB.");
        QVERIFY(watched.body.size() > mebibyte && watched.body.size() <= 2 * mebibyte);
    }

    void keepsTheBytesOfABodyCutShort()
    {
        ScriptedServer server({{"all that came", Then::HangUp}});
        const WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.body, "all that came");
        QCOMPARE(watched.end->how, How::Lost);
        QCOMPARE(watched.end->reason, "The connection to " + addressOf(server.url())
                                          + " dropped before the response was complete.");
    }

    void reportsAnErrorStatusWithItsBody_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("challenge");
        QTest::newRow("bearer challenge") << 401 << "Bearer";
        QTest::newRow("basic challenge") << 401 << "Basic realm=\"agent\"";
        QTest::newRow("invalid input") << 422 << "";
        QTest::newRow("server failure") << 503 << "";
    }
    void reportsAnErrorStatusWithItsBody()
    {
        QFETCH(int, status);
        QFETCH(QString, challenge);
        ScriptedServer server(
            {{"own words", Then::End, status, {{"www-authenticate", challenge.toStdString()}}}});
        const WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.response.status, status);
        QCOMPARE(watched.body, "own words");
        QCOMPARE(watched.end->how, How::Complete);
        QCOMPARE(server.requests().size(), 1);
    }

    void saysWhenNothingListens()
    {
        const QUrl url = ScriptedServer::closedUrl();
        const WatchedStream watched(url);
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->reason, "Nothing is listening on " + addressOf(url) + ".");
        QCOMPARE(watched.entries.size(), 2);
    }

    void saysWhenTlsFails()
    {
        const ScriptedServer server;
        QUrl url = server.url();
        url.setScheme("https");
        const WatchedStream watched(url);
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.end->reason.substr(0, watched.end->reason.find(": ")),
                 "A secure connection to " + addressOf(url) + " could not be made");
    }

    void reachesLoopbackWithoutTheProxy()
    {
        const ScriptedServer proxy;
        ScriptedServer server({{"direct"}});
        QNetworkProxy::setApplicationProxy(
            {QNetworkProxy::HttpProxy, "127.0.0.1", quint16(proxy.url().port())});
        const auto restore = qScopeGuard([] { QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy); });
        const WatchedStream watched(server.url());
        QTRY_VERIFY(watched.end);
        QCOMPARE(watched.body, "direct");
        QVERIFY(proxy.requests().empty());
    }
};

SIGHTGLASS_TEST(HttpLinkTest)
#include "http_link_test.moc"
