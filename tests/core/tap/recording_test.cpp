#include "core/journal/tap_file.h"
#include "core/replay/files.h"
#include "core/replay/replay.h"
#include "tests/core/tap/tapped_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QByteArray frame = "data: {\"a\":1}\n\n";
const QByteArray gzipFrame = QByteArray::fromBase64("H4sIAAAAAAAAA0tJLEm0UqhWSlSyMqzl4gIAPnV0CQ8AAAA=");
const QByteArray brotliFrame = QByteArray::fromBase64("CweAZGF0YTogeyJhIjoxfQoKAw==");
const QByteArray deflateFrame = QByteArray::fromBase64("eJxLSSxJtFKoVkpUsjKs5eICACW4BBE=");
const QByteArray zstdFrame = QByteArray::fromBase64("KLUv/QRYeQAAZGF0YTogeyJhIjoxfQoKaDAbSw==");
const QByteArray gzipInput = QByteArray::fromBase64(
    "H4sIAAAAAAAAA6tWKskoSk1M8UxRslIqUdJRKirNA7OLlHSUclOLixPTU4uVrKJjawHtMso9KgAAAA==");

/// Returns the request as the upstream got it.
QByteArray exchange(TappedServer &tapped, const QByteArray &request, const QByteArray &response)
{
    Wire app(tapped.url);
    app.send(request);
    Wire upstream = tapped.accept();
    const QByteArray arrived = upstream.take(tapped.forwarded(request).size());
    upstream.send(response);
    return app.take(response.size()) == response ? arrived : "The response was changed.";
}

/// With a chunk for each byte.
QByteArray streamOf(const QByteArray &body, const QByteArray &headers = {})
{
    QByteArray response = streamHead.chopped(2) + headers + "\r\n";
    for (const char byte : body)
        response += chunkOf({1, byte});
    return response + chunkOf("");
}

} // namespace

class TapRecordingTest : public QObject
{
    Q_OBJECT

private slots:
    void tellsConversationsApart_data()
    {
        QTest::addColumn<QByteArrayList>("requests");
        QTest::addColumn<QByteArray>("response");
        QTest::addColumn<QStringList>("conversations");
        const auto ask = [](const QByteArray &line) { return line + " HTTP/1.1\r\nHost: localhost\r\n\r\n"; };
        QTest::newRow("AG-UI, by threadId")
            << QByteArrayList{postOf("/a", runInput),
                              postOf("/a", QByteArray(runInput).replace("\"t\"", "\"u\""))}
            << emptyResponse << QStringList{"ag-ui t", "ag-ui u"};
        QTest::newRow("a compressed request")
            << QByteArrayList{postOf("/", gzipInput, "Content-Encoding: gzip\r\n")} << emptyResponse
            << QStringList{"ag-ui t"};
        QTest::newRow("an unknown request that gets a stream")
            << QByteArrayList{postOf("/", R"({"body":{"threadId":"t"}})"), ask("GET /hot-reload")}
            << streamOf(frame) << QStringList{"ag-ui t"};
        QTest::newRow("LangGraph, by path, from its first run on")
            << QByteArrayList{ask("GET /threads/t/state"), ask("OPTIONS /threads/t/runs/stream"),
                              postOf("/api/threads/t/runs/stream", "{}"), ask("GET /threads/t/state"),
                              postOf("/threads/u/commands", "{}")}
            << emptyResponse << QStringList{"langgraph t", "langgraph t", "langgraph u"};
        QTest::newRow("A2A, by the ids that its first response gives")
            << QByteArrayList{postOf("/message:stream", R"({"message":{"contextId":"c"}})"),
                              ask("GET /tasks/t"), ask("GET /tasks/u")}
            << streamOf("data: {\"task\":{\"id\":\"t\",\"contextId\":\"c\",\"status\":{}}}\n\n")
            << QStringList{"a2a c", "a2a c"};
        QTest::newRow("other traffic")
            << QByteArrayList{postOf("/login", R"({"user":"ada"})"), postOf("/threads", "{}"),
                              postOf("/form", "a=1"), ask("GET /")}
            << emptyResponse << QStringList();
    }
    void tellsConversationsApart()
    {
        QFETCH(QByteArrayList, requests);
        QFETCH(QByteArray, response);
        TappedServer tapped;
        for (const QByteArray &request : requests)
            QCOMPARE(exchange(tapped, request, response), tapped.forwarded(request));
        QTEST(tapped.conversations, "conversations");
    }

    void readsAnAppsOwnRouteByItsFrames_data()
    {
        QTest::addColumn<QByteArray>("response");
        QTest::addColumn<QString>("protocol");
        const QByteArray adk =
            R"(data: {"invocationId":"i","author":"a","id":"e","content":{"role":"model","parts":[{"text":"Hello"}]}})"
            "\n\n";
        QTest::newRow("ADK") << streamOf(adk) << "adk";
        QTest::newRow("after a frame of the app's") << streamOf(frame + adk) << "adk";
        QTest::newRow("compressed") << streamOf(qCompress(adk).sliced(4), "Content-Encoding: deflate\r\n")
                                    << "adk";
        QTest::newRow("LangGraph") << streamOf("event: metadata\ndata: "
                                               R"({"run_id":"r"})"
                                               "\n\nevent: values\ndata: "
                                               R"({"messages":[{"type":"ai","id":"m","content":"Hello"}]})"
                                               "\n\n")
                                   << "langgraph";
    }
    void readsAnAppsOwnRouteByItsFrames()
    {
        QFETCH(QByteArray, response);
        QFETCH(QString, protocol);
        TappedServer tapped;
        const QByteArray request = postOf("/api/chat", R"({"threadId":"t"})");
        QCOMPARE(exchange(tapped, request, response), tapped.forwarded(request));
        QTRY_VERIFY(tapped.end);
        QCOMPARE(tapped.conversations, {protocol + " t"});
        const Result<Recording> recording =
            parseRecording(recordingHeaderLine(protocol.toStdString()) + tapped.recording.toStdString());
        Replay replay(protocol.toStdString(), {.journal = recording->journal});
        QVERIFY(replay.pushAll());
        replay.finish();
        QVERIFY2(replay.plainText().find("Hello") != std::string::npos, replay.plainText().c_str());
    }

    void recordsWhatIsCompressed_data()
    {
        QTest::addColumn<QByteArray>("encoding");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("recorded");
        QTest::addColumn<QString>("reason");
        QTest::newRow("gzip, event by event")
            << QByteArray("GZIP") << gzipFrame + gzipFrame << frame + frame << "";
        QTest::newRow("deflate") << QByteArray("deflate") << deflateFrame << frame << "";
        QTest::newRow("Brotli") << QByteArray("br") << brotliFrame << frame << "";
        QTest::newRow("Zstandard") << QByteArray("zstd") << zstdFrame << frame << "";
        QTest::newRow("damaged") << QByteArray("gzip") << gzipFrame + frame << frame << "is not valid gzip.";
        QTest::newRow("unknown") << QByteArray("lzma") << frame << QByteArray()
                                 << "is in the unknown encoding \"lzma\".";
    }
    void recordsWhatIsCompressed()
    {
        QFETCH(QByteArray, encoding);
        QFETCH(QByteArray, body);
        TappedServer tapped;
        const QByteArray request = postOf("/", runInput);
        QCOMPARE(exchange(tapped, request, streamOf(body, "Content-Encoding: " + encoding + "\r\n")),
                 tapped.forwarded(request));
        QTEST(tapped.recordedBody, "recorded");
        QVERIFY(tapped.end);
        QTEST(QString::fromStdString(tapped.end->reason).section("because it ", 1), "reason");
    }

    void recordsAResponseThatOvertakesItsRequest()
    {
        TappedServer tapped;
        Wire app(tapped.url);
        app.send(postOf("/", runInput).chopped(1));
        Wire upstream = tapped.accept();
        upstream.send(streamOf(frame));
        QCOMPARE(app.take(streamOf(frame).size()), streamOf(frame));
        app.send("}");
        QTRY_VERIFY(tapped.end);
        QCOMPARE(tapped.conversations, {"ag-ui t"});
        QCOMPARE(tapped.recordedBody, frame);
    }

    void forwardsCredentialsAndRecordsNone_data()
    {
        QTest::addColumn<QByteArray>("request");
        const auto withHeader = [](const QByteArray &line) { return postOf("/", runInput, line + "\r\n"); };
        QTest::newRow("a bearer token") << withHeader("Authorization: Bearer s3cret-0123456789");
        QTest::newRow("a key") << withHeader("X-Api-Key: s3cret-01");
        QTest::newRow("a cookie among others")
            << withHeader("Cookie: theme=dark; sid=s3cret-0123456789; a=b");
        QTest::newRow("a query") << postOf("/?api_key=s3cret-0123456789", runInput);
        QTest::newRow("a member of the body")
            << postOf("/", runInput.chopped(1) + R"(,"forwardedProps":{"list":[{"apiKey":"s3cret-01"}]}})");
        QTest::newRow("a header that the body repeats")
            << postOf("/", runInput.chopped(1) + R"(,"state":"s3cret-01"})", "X-Token: s3cret-01\r\n");
    }
    void forwardsCredentialsAndRecordsNone()
    {
        QFETCH(QByteArray, request);
        const QByteArray secret = request.contains("s3cret-012") ? "s3cret-0123456789" : "s3cret-01";
        TappedServer tapped;
        const QByteArray response =
            streamOf("data: You sent " + secret + "\n\n",
                     "Set-Cookie: s3cret\r\nX-Auth-Token: s3cret\r\nLocation: /?code=s3cret\r\nX-Seen: "
                         + secret + "\r\n");
        QCOMPARE(exchange(tapped, request, response), tapped.forwarded(request));
        QCOMPARE(tapped.recordedBody, "data: You sent " + QByteArray(secret.size(), '*') + "\n\n");
        QVERIFY2(!tapped.recording.contains("s3cret"), tapped.recording);
    }

    void masksByShapeAndSparesTheThreadsId()
    {
        const QByteArray id = "3f0c2a52-thread-of-the-app";
        TappedServer tapped;
        exchange(tapped,
                 postOf("/?k=s3cret-0123456789&mode=fast",
                        QByteArray(runInput).replace("\"t\"", '"' + id + '"'),
                        "X-Mine: s3cret\r\nX-Session-Id: " + id + "\r\n"),
                 streamOf(id));
        QCOMPARE(tapped.recordedBody, id);
        QVERIFY2(!tapped.recording.contains("s3cret") && tapped.recording.contains("?k=***&mode=fast"),
                 tapped.recording);
    }

    void partsAFileByConversation_data()
    {
        QTest::addColumn<QString>("choice");
        QTest::addColumn<QString>("found");
        QTest::newRow("all") << "" << "ag-ui 1 1 3|langgraph 2 2";
        QTest::newRow("by number") << "#2" << "langgraph 2 2";
        QTest::newRow("by id") << "#a#b" << "ag-ui 1 1 3";
        QTest::newRow("neither") << "#3" << "it has no conversation \"3\", and their numbers go from 1 to 2.";
    }
    void partsAFileByConversation()
    {
        QFETCH(QString, choice);
        const ConversationName first{"a#b", "ag-ui"};
        const ConversationName second{"t", "langgraph"};
        const QTemporaryDir folder;
        QFile file(folder.filePath("both#.sightglass"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write(QByteArray::fromStdString(
            tapHeaderLine("ag-ui") + tapLine({1, 1, Entry::Request()}, first)
            + tapLine({2, 2, Entry::Request()}, second) + tapLine({3, 1, Entry::End()}, first)
            + tapLine({4, 3, Entry::Request()}, first) + tapLine({5, 2, Entry::End()}, second)));

        const auto conversations = readConversations((file.fileName() + choice).toStdString());
        QStringList found;
        for (const Recording &each : conversations ? *conversations : std::vector<Recording>()) {
            found << QString::fromStdString(each.protocol);
            QVERIFY(each.journal->forEach(
                [&](const Entry &entry) { found.last() += ' ' + QString::number(entry.link); }));
        }
        QTEST(conversations ? found.join('|')
                            : QString::fromStdString(conversations.error().message).section(": ", 1),
              "found");
    }
};

SIGHTGLASS_TEST(TapRecordingTest)
#include "recording_test.moc"
