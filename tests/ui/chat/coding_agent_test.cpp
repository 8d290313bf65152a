#include "tests/support/stand_ins/acp_agent.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QAbstractButton>

using namespace sightglass;
using namespace sightglass::test;
using namespace sightglass::test::acp;

namespace {

const QString keep = "printf '%s' \"$line\" >heard";

QStringList waking(const QString &members = {})
{
    return greeting(members) + QStringList{hear, result(2, "sessionId:'s'," + modes)};
}

void connectTo(Window &window, const ShellAgent &agent)
{
    window.connectTo(agent.connection());
    QTRY_VERIFY(window.find("Mode"));
}

/// The line that the agent has kept.
QString heardBy(const ShellAgent &agent)
{
    QFile file(agent.folder.filePath("heard"));
    return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
}

} // namespace

class CodingAgentTest : public QObject
{
    Q_OBJECT

private slots:
    void offersCommandsAndModesBeforeTheFirstMessage()
    {
        const ShellAgent agent(waking()
                               + QStringList{update("available_commands_update",
                                                    "availableCommands:[{name:'init',description:''}]"),
                                             hear, keep, result(3)});
        const QTemporaryDir data;
        {
            Window window(data.path());
            connectTo(window, agent);
            const Connections &connections = window.workspace().connections();
            QCOMPARE(connections.health(connections.all().first().id).state, Health::State::Reachable);
            window.click("Ask");
            window.choose("YOLO: acts without asking");
            QTRY_COMPARE(window.label("approvalsWarning"), "YOLO: acts without asking");
            QVERIFY(heardBy(agent).contains("yolo"));
            window.type("/");
            QTRY_COMPARE(window.list("Completions").size(), 1);
            window.press(Qt::Key_Backspace);
        }
        // Nothing was said, so no thread is left.
        QVERIFY(Window(data.path()).workspace().threadIndex().records().isEmpty());
    }

    void offersEarlierConversationsOnlyIfTheAgentListsThem_data()
    {
        QTest::addColumn<QString>("capabilities");
        QTest::addColumn<bool>("isOffered");
        QTest::newRow("it lists them") << "sessionCapabilities:{list:{}}" << true;
        QTest::newRow("it only loads them") << "loadSession:true" << false;
    }
    void offersEarlierConversationsOnlyIfTheAgentListsThem()
    {
        QFETCH(QString, capabilities);
        const ShellAgent agent(waking("agentCapabilities:{" + capabilities + '}'));
        Window window;
        connectTo(window, agent);
        QTEST(window.button("Open one of its earlier conversations") != nullptr, "isOffered");
    }

    void sendsALinkToTheFileThatIsCompleted()
    {
        const ShellAgent agent(waking() + QStringList{hear, keep, stopped(3)});
        Window window;
        connectTo(window, agent);
        window.type("Read @ag");
        window.press(Qt::Key_Tab);
        QCOMPARE(window.draft(), "Read @agent.sh ");
        window.say("now");
        QTRY_VERIFY(
            heardBy(agent).contains(QUrl::fromLocalFile(agent.folder.filePath("agent.sh")).toString()));
    }

    void takesAnEditFromItsCardToTheChangedFilesAndThroughARestart()
    {
        const QString edit = "toolCallId:'c',kind:'edit',title:'Edit',"
                             "content:[{type:'diff',path:'a.txt',oldText:'red',newText:'blue'}]";
        const ShellAgent agent(waking()
                               + QStringList{hear, permission(0, edit), hear, keep,
                                             update("tool_call_update", "toolCallId:'c',status:'completed'"),
                                             stopped(3), hear, chunk("Second"), stopped(4)});
        const QTemporaryDir data;
        QString transcript;
        {
            Window window(data.path());
            connectTo(window, agent);
            window.enter("Edit");
            QTRY_VERIFY(window.button("Always"));
            QVERIFY(window.list("Threads").join(' ').contains("Needs approval"));
            window.enter("Next");
            QVERIFY(window.shows("Queued"));
            window.click("Always");
            QTRY_VERIFY2(window.transcript().endsWith("a.txt\nNext\nSecond"),
                         qPrintable(window.transcript()));
            QVERIFY(heardBy(agent).contains("ever"));
            window.waitUntilIdle();
            QCOMPARE(window.transcriptButtons(), QStringList());
            transcript = window.transcript();
        }
        Window window(data.path());
        window.widget().resume();
        QTRY_VERIFY(window.find("Mode"));
        QCOMPARE(window.transcript(), transcript);
    }

    void setsTheModeAgainAfterARestart_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("next");
        QTest::newRow("a careful one") << "plan" << "session/set_mode";
        QTest::newRow("none that skips approvals") << "yolo" << "session/prompt";
    }
    void setsTheModeAgainAfterARestart()
    {
        QFETCH(QString, mode);
        QFETCH(QString, next);
        const QStringList start = greeting("agentCapabilities:{loadSession:true}") << hear;
        const QString session =
            "sessionId:'s',modes:{currentModeId:'%1',availableModes:[{id:'ask'},{id:'plan'},{id:'yolo'}]}";
        const ShellAgent agent(start + QStringList{result(2, session.arg(mode)), hear, stopped(3)});
        const QTemporaryDir data;
        {
            Window window(data.path());
            connectTo(window, agent);
            window.say("Hi");
        }
        agent.follow(start + QStringList{result(2, session.arg("ask")), hear, keep});
        Window window(data.path());
        window.widget().resume();
        QTRY_VERIFY(window.find("Mode"));
        window.enter("Go on");
        QTRY_VERIFY2(heardBy(agent).contains(next), qPrintable(heardBy(agent)));
    }

    void givesAQueuedMessageBackWhenAWaitingTurnIsStopped()
    {
        const ShellAgent agent(waking()
                               + QStringList{hear,
                                             permission(0, "toolCallId:'c',kind:'execute',title:'rm a'"),
                                             hear, hear, stopped(3, "cancelled")});
        Window window;
        connectTo(window, agent);
        window.enter("Remove");
        QTRY_VERIFY(window.button("Approve"));
        window.enter("Next");
        window.click("Stop");
        QTRY_COMPARE(window.draft(), "Next");
    }

    void asksHowToSignIn()
    {
        const auto refusal = [](int id) { return failure(id, -32000, "message:'No key'"); };
        const ShellAgent agent(greeting(signInMethods)
                               + QStringList{hear, refusal(2), hear, refusal(3), hear, keep, result(4), hear,
                                             result(5, "sessionId:'s'"), hear, chunk("In"), stopped(6)});
        Window window;
        window.connectTo(agent.connection());
        QTRY_VERIFY(window.transcript().contains("sign in"));
        window.enter("Hi");
        QTRY_VERIFY(window.button("API key"));
        QVERIFY(!window.button("Something else"));
        window.button("API key")->click();
        window.click("Send answer");
        QTRY_VERIFY(window.transcript().endsWith("In"));
        QVERIFY(heardBy(agent).contains("authenticate"));
    }
};

SIGHTGLASS_TEST(CodingAgentTest)
#include "coding_agent_test.moc"
