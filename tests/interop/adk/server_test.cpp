#include "core/debugger/debug_session.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/debugger/debugger_page.h"

#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 30'000;

Connection connectionTo(const QString &app)
{
    return {.name = app,
            .url = adkUrl(),
            .protocol = "adk",
            .agent = app,
            .settings = Json::object({{"user", QUuid::createUuid().toString().toStdString()}})};
}

void say(Window &window, const QString &message)
{
    window.enter(message);
    window.waitUntilIdle();
}

} // namespace

class AdkServerTest : public QObject
{
    Q_OBJECT

private slots:
    void printsTheAnswer_data()
    {
        QTest::addColumn<QString>("app");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("output");
        QTest::newRow("text around calls") << "multi_step" << "" << "It is 24 °C. Take the 14:20 ferry.\n";
        QTest::newRow("thoughts") << "thoughts" << "" << "17 times 23 is 391.\n";
        QTest::newRow("state") << "state" << "" << "Your order is placed.\n";
        QTest::newRow("parallel branches")
            << "parallel_agents" << "" << "Fly at 08:10 and stay at the Harbour Inn.\n";
        QTest::newRow("a transfer")
            << "transfer" << "" << "Invoice 1042 was paid on 3 March.\n\nAnything else for the front desk?\n";
        QTest::newRow("approved") << "confirm" << "approve" << "Report q3 is deleted.\n";
        QTest::newRow("rejected") << "confirm" << "reject" << "I left report q3 alone.\n";
        QTest::newRow("a changed proposal")
            << "confirm_payload" << "{\"confirmed\":true,\"payload\":{\"amount\":5}}" << "Refunded 5.\n";
        QTest::newRow("input") << "request_input" << "{\"seats\":4}" << "Booked 4 seats.\n";
        QTest::newRow("a long-running tool")
            << "long_running" << "{\"status\":\"done\",\"rows\":7}" << "The export finished with 7 rows.\n";
    }
    void printsTheAnswer()
    {
        QFETCH(QString, app);
        QFETCH(QString, answer);
        const QTemporaryDir folder;
        const QString recording = folder.filePath("run.sightglass");
        QStringList arguments{"run", adkUrl(),       "--agent",  app,      "--message",
                              "Hi",  "--final-only", "--record", recording};
        if (!answer.isEmpty())
            arguments << "--answer" << answer;
        const CliResult result = runCli(arguments);
        QCOMPARE(result.errors, "");
        QTEST(result.output, "output");
        QCOMPARE(runCli({"check", recording}).exitCode, 0);
        QCOMPARE(objectionOfReferenceClient(recording), "");
    }

    void connectsByTheAddressOfItsWebPage()
    {
        Window window;
        window.enter(adkUrl() + "/dev-ui/?app=chat");
        QTRY_VERIFY_WITH_TIMEOUT(window.shows("This is a Google ADK server with 18 agents."), patience);
        window.enter("chat");
        say(window, "Hej");
        QVERIFY(window.transcript().contains("You said: \"Hej\""));
    }

    void decidesInTheQueueOnASessionFromTheServer()
    {
        const Connection connection = connectionTo("confirm");
        QCOMPARE(
            runCli({"run", adkUrl(), "--agent", "confirm", "--user",
                    QString::fromStdString(connection.settings["user"].string()), "--message", "Delete q3"})
                .exitCode,
            0);
        Window window;
        window.connectTo(connection);
        window.click("Open a thread from the server");
        QTRY_COMPARE_WITH_TIMEOUT(window.list("Threads on the server").size(), 1, patience);
        QVERIFY(window.list("Threads on the server").first().startsWith("Delete q3"));
        window.press(Qt::Key_Return);
        window.waitUntilIdle();
        QVERIFY(window.transcript().contains("I need your approval"));

        window.click("Open in Approvals");
        window.click("Approve");
        window.widget().showView("chat");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().endsWith("Report q3 is deleted."), patience);
    }

    void findsAFailedSessionAndItsFailingStep()
    {
        const Connection connection = connectionTo("errors");
        const QString user = QString::fromStdString(connection.settings["user"].string());
        for (const QString message : {"quota", "safety"})
            runCli({"run", adkUrl(), "--agent", "errors", "--user", user, "--message", message});
        Window window;
        window.connectTo(connection);
        window.click("Open a thread from the server");
        window.click("Idle");
        QTRY_VERIFY_WITH_TIMEOUT(window.shows("has no thread with this status"), patience);
        window.click("Failed");
        QTRY_COMPARE_WITH_TIMEOUT(window.list("Threads on the server").size(), 2, patience);
        window.press(Qt::Key_Return);
        window.waitUntilIdle();
        window.click("Debugger");
        DebugSession &session = window.find<DebuggerPage>()->session();
        QTRY_VERIFY(session.hasCaughtUp() && session.timeline().spans().size() > 1);
        QTRY_VERIFY(window.shows("Rebuilt from history"));
        const Timeline &timeline = session.timeline();
        const Span &step = timeline.spans().at(1);
        QCOMPARE(step.name, "flaky");
        QCOMPARE(timeline.jsonOf(step.last)["metadata"]["sightglass"]["error"].string(),
                 "Blocked by a safety filter.");
        const Run &run = timeline.runs().front();
        QVERIFY(run.endedAt > run.startedAt);
        QCOMPARE(timeline.placeOf(step.last) - timeline.placeOf(step.first), run.endedAt - run.startedAt);
    }

    void reloadsWhatTheAgentDidAfterStop()
    {
        Window window;
        window.connectTo(connectionTo("slow"));
        window.enter("Count");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().contains("1 2 3"), patience);
        window.press(Qt::Key_Escape);
        window.waitUntilIdle();
        QVERIFY(window.transcript().endsWith("The agent may still be running."));
        const auto reload = [&window] {
            if (window.transcriptButtons().contains("Reload"))
                window.clickInTranscript("Reload");
            window.waitUntilIdle();
            return window.transcript();
        };
        QTRY_VERIFY_WITH_TIMEOUT(reload().endsWith("59 60"), patience);
        QCOMPARE(window.transcript().count("1 2 3"), 1);
        QVERIFY(window.shows("No problems"));
    }
};

SIGHTGLASS_TEST(AdkServerTest)
#include "server_test.moc"
