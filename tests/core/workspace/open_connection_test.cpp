#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using namespace std::chrono_literals;

/// Servers that do not close the connection once a run has ended.
class OpenConnectionTest : public QObject
{
    Q_OBJECT

    Workspace m_workspace;

    static Reply heldOpen(Reply reply, const std::string &more = {})
    {
        reply.body += more;
        reply.then = Reply::Then::Hold;
        return reply;
    }

private slots:
    void freesTheThread_data()
    {
        QTest::addColumn<Reply>("reply");
        QTest::addColumn<QString>("heartbeat");
        QTest::addColumn<QString>("outcome");
        const Reply begun = unfinishedRun("Said", Reply::Then::Hold);
        const std::string failure = R"({"type":"RUN_ERROR","message":"No"})";
        QTest::newRow("finished") << heldOpen(runSaying("Said")) << ": ping\n\n" << "success";
        QTest::newRow("failed") << heldOpen(begun, sse({failure})) << "" << "error";
        QTest::newRow("encoded twice") << heldOpen(begun, sse({Json(failure).serialize()})) << "" << "error";
        QTest::newRow("a host's error") << heldOpen(begun, sse({R"({"error":"No"})"})) << "" << "error";
        QTest::newRow("events for ever")
            << heldOpen(runSaying("Said")) << "data: {\"type\":\"RAW\",\"event\":1}\n\n"
            << "success";
    }
    void freesTheThread()
    {
        QFETCH(Reply, reply);
        QFETCH(QString, heartbeat);
        const ScriptedServer server({reply, runSaying("Again")});
        Conversation chat(m_workspace.newThread({.url = server.url()}));
        QTimer beat;
        beat.callOnTimeout([&] {
            if (server.held())
                server.held()->write(heartbeat.toStdString());
        });
        beat.start(100ms);
        QTEST(QString::fromStdString(chat.say("Hi")), "outcome");
        QCOMPARE(chat.lastText(), "Said");
        QTRY_VERIFY(!server.held());
        QCOMPARE(chat.say("More"), "success");
    }

    void waitsForARunThatFollowsInTheSameResponse()
    {
        const std::string next = sse({R"({"type":"RUN_STARTED","threadId":"t","runId":"next"})",
                                      R"({"type":"RAW","event":{"type":"RUN_FINISHED"}})"});
        const ScriptedServer server({heldOpen(runSaying("Said"), next)});
        Conversation chat(m_workspace.newThread({.url = server.url(), .idleTimeout = 2s}));
        QCOMPARE(chat.say("Hi"), "truncated");
        QVERIFY(chat.rows().back().text.read().ends_with("nothing for 2 s."));
    }
};

SIGHTGLASS_TEST(OpenConnectionTest)
#include "open_connection_test.moc"
