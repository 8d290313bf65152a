#include "core/protocols/discovery.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

class CopilotKitTest : public QObject
{
    Q_OBJECT

private slots:
    void stopTellsTheRuntime_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<test::Reply>("answer");
        QTest::addColumn<QString>("notice");
        const test::Reply stopped = refusal(200, R"({"stopped":true})");
        QTest::newRow("many routes") << "copilotkit" << stopped
                                     << "Stopped. The runtime has told the agent to end the run.";
        QTest::newRow("one route") << "copilotkit-single" << stopped
                                   << "Stopped. The runtime has told the agent to end the run.";
        QTest::newRow("refused")
            << "copilotkit" << refusal(403, R"({"error":"Denied"})")
            << "Stopped. The runtime was not told, so it may refuse messages until the run "
               "ends. The server does not allow this request (HTTP 403): Denied";
    }
    void stopTellsTheRuntime()
    {
        QFETCH(QString, protocol);
        QFETCH(test::Reply, answer);
        ScriptedServer server({unfinishedRun("Hel", test::Reply::Then::Hold), answer});
        Workspace workspace;
        Conversation talk(
            workspace.newThread({.url = server.url("/ck"), .protocol = protocol, .agent = "a b"}));
        QVERIFY(talk->send({"Hi"}));
        QTRY_COMPARE(talk.lastText(), "Hel");
        talk->stop();
        QFETCH(QString, notice);
        QTRY_COMPARE(talk.rows().back().text, notice.toStdString());
        if (answer.status == 200) {
            QVERIFY(talk->isBusy());
            server.held()->write(sse({R"({"type":"RUN_FINISHED","threadId":"t","runId":"r"})"}));
            server.held()->end();
        }
        QCOMPARE(talk.settle(), "truncated");
        QCOMPARE(talk.problems(), "");
        QCOMPARE(talk.rows().size(), 3U);
        const std::string &threadId = talk->summary().threadId;
        if (protocol == "copilotkit") {
            QCOMPARE(server.requests().at(0).url, "/ck/agent/a%20b/run");
            QCOMPARE(server.requests().at(1).url, "/ck/agent/a%20b/stop/" + threadId);
        } else {
            QVERIFY(server.input(0)["body"]["threadId"].is(threadId));
            QVERIFY(server.input(1)["params"] == Json::object({{"agentId", "a b"}, {"threadId", threadId}}));
        }
    }

    void aStopThatOvertakesItsRunIsRepeated()
    {
        ScriptedServer server({{.then = test::Reply::Then::Hold},
                               refusal(200, R"({"stopped":false})"),
                               refusal(200, R"({"stopped":true})")});
        Workspace workspace;
        Conversation talk(workspace.newThread({.url = server.url(), .protocol = "copilotkit", .agent = "a"}));
        QVERIFY(talk->send({"Hi"}));
        QTRY_VERIFY(server.held());
        talk->stop();
        QTRY_COMPARE(talk.rows().back().text, "Stopped. The runtime has told the agent to end the run.");
        talk->stop();
        QCOMPARE(talk.settle(), "truncated");
    }

    void aPlainAgentGetsNoPostFromDetection()
    {
        const test::Reply refused = refusal(405, R"({"detail":"Method Not Allowed"})");
        ScriptedServer server(std::deque(20, refused));
        server.scriptDetection();
        std::optional<Discovery> found;
        discover({.url = server.url()}, this, [&](const Result<Discovery> &result) { found = *result; });
        QTRY_VERIFY(found);
        QVERIFY(found->isGuess);
        QCOMPARE(std::ranges::count(server.requests(), "POST", &Entry::Request::method), 0);
    }
};

SIGHTGLASS_TEST(CopilotKitTest)
#include "copilotkit_test.moc"
