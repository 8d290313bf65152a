#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QMenu>
#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 30'000;

void start(Window &window, const QString &graph)
{
    QFETCH_GLOBAL(QString, protocol);
    window.connectTo({.name = graph, .url = langGraphUrl(), .protocol = protocol, .agent = graph});
}

void say(Window &window, const QString &message)
{
    window.enter(message);
    window.waitUntilIdle();
}

void press(Window &window, const QString &paintedButton)
{
    window.clickInTranscript(paintedButton);
    window.waitUntilIdle();
}

} // namespace

class LangGraphWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::newRow("v3") << "langgraph-v3";
        QTest::newRow("run stream") << "langgraph-runs";
    }

    void forksRegeneratesAndEdits()
    {
        Window window;
        start(window, "tools");
        say(window, "Weather in Oslo?");
        for (const char *button : {"Fork from here", "Regenerate"}) {
            press(window, button);
            QCOMPARE(window.transcript().count("get_weather"), 1);
            QCOMPARE(window.transcript().count("It is 12 °C"), 1);
        }
        QCOMPARE(window.attemptCounters(), QStringList{"3 / 3"});

        window.clickInTranscript("Edit message");
        say(window, " No, Rome.");
        QVERIFY(window.transcript().endsWith("You said: Weather in Oslo? No, Rome."));

        press(window, "Previous attempt");
        say(window, "Thanks");
        QCOMPARE(window.attemptCounters(), QStringList{"3 / 4"});
        QVERIFY(window.transcript().endsWith("You said: Thanks"));
        QVERIFY(!window.transcript().contains("Rome"));
        QVERIFY(window.shows("No problems"));
    }

    void switchesToAGraphWithoutMessagesAndBack()
    {
        Window window;
        start(window, "chat");
        say(window, "Hello");
        const ThreadKey chat = window.workspace().threads().first()->key();

        window.click("chat");
        QTRY_VERIFY_WITH_TIMEOUT(window.find<QMenu>()->actions().size() > 3, patience);
        window.choose("research");
        QTRY_VERIFY_WITH_TIMEOUT(window.shows("research does not read messages"), patience);
        QVERIFY(window.shows("Give research an input"));
        window.click("Configuration");
        window.type("dry");
        window.click("Done");
        say(window, "owls");
        QVERIFY2(window.transcript().contains("# Report on owls\n\n- **owls part 1**: dry findings"),
                 qPrintable(window.transcript()));
        press(window, "Regenerate");
        QCOMPARE(window.transcript().count("# Report on owls"), 1);
        QVERIFY(window.shows("No problems"));

        ThreadSession *first = window.workspace().findOpen(chat);
        Connection connection = window.workspace().connections().all().first();
        connection.agent = "tools";
        window.workspace().connections().save(connection);
        QVERIFY(first->send({"Again"}));
        QTRY_VERIFY_WITH_TIMEOUT(!first->isBusy(), patience);
        QCOMPARE(first->connection()->agent, "chat");
        QCOMPARE(first->summary().run.outcome, Outcome::Success);
    }

    void chatsApprovesAndEditsOnThePythonStandIn()
    {
        QFETCH_GLOBAL(QString, protocol);
        Window window;
        // Tall enough for the first message to be the first that can be edited.
        window.widget().resize(1280, 2000);
        window.connectTo(
            {.name = "hitl", .url = pythonLangGraphUrl(), .protocol = protocol, .agent = "hitl"});
        say(window, "One");
        say(window, "mail");
        window.click("Approve");
        window.waitUntilIdle();
        say(window, "Three");
        QCOMPARE(window.transcript().count("Reply to"), 3);
        window.clickInTranscript("Edit message");
        say(window, " again");
        QVERIFY2(window.transcript().contains("Reply to One again"), qPrintable(window.transcript()));
        QCOMPARE(window.attemptCounters(), QStringList{"2 / 2"});
        QVERIFY(window.shows("No problems"));
    }

    void continuesFromABreakpoint()
    {
        Window window;
        start(window, "breakpoint");
        say(window, "Weather in Oslo?");
        QCOMPARE(window.label("status"), "Paused");
        window.click("Continue");
        window.waitUntilIdle();
        QVERIFY2(window.transcript().endsWith("clear in Oslo."), qPrintable(window.transcript()));
        QCOMPARE(window.label("status"), "");
        QCOMPARE(window.attemptCounters(), QStringList());
    }

    void continuesAfterAFailureWithoutRepeatingWhatWasDone()
    {
        Window window;
        start(window, "failing");
        say(window, "Keep this");
        QCOMPARE(window.label("status"), "Failed");
        press(window, "Continue");
        QCOMPARE(window.transcript().count("You said: Keep this"), 1);
        QCOMPARE(window.transcript().count("could not store"), 2);
    }

    void stopTellsTheServer()
    {
        Window window;
        start(window, "slow");
        window.enter("Take your time");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().endsWith("\nwait"), patience);
        window.press(Qt::Key_Escape);
        window.waitUntilIdle();
        QVERIFY2(window.transcript().contains("The run was cancelled"), qPrintable(window.transcript()));
        QVERIFY(window.transcriptButtons().contains("Continue"));
    }

    void answersAThreadThatAnotherClientLeftWaiting()
    {
        const QString first = QUuid::createUuid().toString(QUuid::Id128);
        {
            Window other;
            start(other, "approve");
            say(other, first);
            say(other, "Email Ada");
        }
        Window window;
        start(window, "chat");
        window.click("Open a thread from the server");
        QTRY_VERIFY_WITH_TIMEOUT(!window.list("Threads on the server").isEmpty(), patience);
        window.press(Qt::Key_Return);
        window.waitUntilIdle();
        QVERIFY2(window.transcript().startsWith(first), qPrintable(window.transcript()));

        window.click("Approve");
        window.waitUntilIdle();
        QVERIFY2(window.transcript().contains("The email request is handled."),
                 qPrintable(window.transcript()));

        window.clickInTranscript("Edit message");
        QCOMPARE(window.draft(), first);
        say(window, " again");
        QVERIFY2(window.transcript().startsWith(first + " again"), qPrintable(window.transcript()));
    }
};

SIGHTGLASS_TEST(LangGraphWindowTest)
#include "window_test.moc"
