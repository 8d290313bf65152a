#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using namespace std::chrono_literals;

/// Agents that keep their connection open with comments.
class HangingAgentTest : public QObject
{
    Q_OBJECT

    static CliResult runAgainst(Reply reply, const QString &timeout)
    {
        reply.then = Reply::Then::Hold;
        const ScriptedServer server({std::move(reply)});
        QTimer keepAlive;
        keepAlive.callOnTimeout([&] {
            if (server.held())
                server.held()->write(": ping\n\n");
        });
        keepAlive.start(100ms);
        return runCli({"run", server.url().toString(), "--message", "Hi", "--timeout", timeout});
    }

private slots:
    void exitsAfterTheTerminalEvent()
    {
        const CliResult result = runAgainst(runSaying("Done"), "0");
        QCOMPARE(result.output, "You:\nHi\n\nAgent:\nDone\n");
        QCOMPARE(result.exitCode, 0);
    }

    void timesOutThroughKeepAlives()
    {
        const CliResult result = runAgainst(unfinishedRun("So far", Reply::Then::Hold), "2");
        QVERIFY2(result.errors.contains("nothing but keep-alives for 2 s"), qPrintable(result.errors));
        QVERIFY(result.output.contains("So far"));
        QCOMPARE(result.exitCode, 1);
    }

    void timesOutThroughTheKeepAlivesOfAWatchedAgent()
    {
        ScriptedMngr server;
        server.route("/message", Json::object());
        QTimer keepAlive;
        keepAlive.callOnTimeout([&] {
            if (server.hasStream())
                server.writeOnStream(": keepalive\n\n");
        });
        keepAlive.start(100ms);
        QCOMPARE(runCli({"run", server.url().toString(), "--message", "Hi", "--timeout", "2"}).exitCode, 1);
    }
};

SIGHTGLASS_TEST(HangingAgentTest)
#include "hanging_agent_test.moc"
