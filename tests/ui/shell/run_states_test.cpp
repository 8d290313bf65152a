#include "tests/support/server/scripted_server.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/items/items.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

#include <QAbstractButton>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// The icon of each step of the thread on screen.
QStringList stepMarksOf(const Window &window)
{
    const Outline &outline = window.find<TranscriptView>()->findChild<Scene *>()->outline();
    QStringList marks;
    for (int index = 0; index < outline.model().rowCount(); ++index) {
        const Row &row = outline.model().rowAt(index);
        if (!row.as<StepRow>())
            continue;
        const std::unique_ptr<Item> item = makeItem(row, outline.presentationOf(index));
        marks << (item->header().icon == Icon::CircleCheck ? "tick" : item->header().note);
    }
    return marks;
}

} // namespace

class RunStatesTest : public QObject
{
    Q_OBJECT

private slots:
    void aPausedStepHasNoTickAndEventsAreCountedOneWay()
    {
        Window window;
        window.click("Try the scripted demo");
        QTRY_VERIFY(window.button("Approve"));
        window.waitUntilIdle();
        QCOMPARE(stepMarksOf(window), QStringList({"tick", "tick", "Paused"}));

        window.widget().showView("debugger");
        QTRY_VERIFY(!window.widget().isCatchingUp());
        const size_t count = window.widget().chat().currentThread()->summary().eventCount;
        QTRY_COMPARE(window.label("cursor"), QString("%1 / %1").arg(count));

        window.widget().showView("chat");
        window.click("Approve");
        QTRY_COMPARE(stepMarksOf(window), QStringList(4, "tick"));
    }

    void aStepCanPauseWithoutACall()
    {
        const ScriptedServer server({runOf(
            {R"({"type":"STEP_STARTED","stepName":"plan"})", R"({"type":"STEP_FINISHED","stepName":"plan"})",
             R"({"type":"STEP_STARTED","stepName":"ask"})", R"({"type":"STEP_FINISHED","stepName":"ask"})"},
            R"({"type":"interrupt","interrupts":[{"id":"i","reason":"approval"}]})")});
        Window window;
        window.connectTo({.name = "Agent", .url = server.url()});
        window.say("Hi");
        QCOMPARE(stepMarksOf(window), QStringList({"tick", "Paused"}));
    }

    void onlyTextThatNobodyStoppedIsCutShort_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<bool>("isCutShort");
        QTest::newRow("the link breaks") << "LOST;" << true;
        QTest::newRow("the agent fails") << "RUN_ERROR message:'Boom';" << true;
        QTest::newRow("Stop hangs up") << "CLOSED;" << false;
        QTest::newRow("Stop cancels") << finished("outcome:{type:'cancelled'}") << false;
    }
    void onlyTextThatNobodyStoppedIsCutShort()
    {
        QFETCH(QString, ending);
        QFETCH(bool, isCutShort);
        Played played(started() + opened("m", "Part") + ending);
        QVERIFY2(played.rows().startsWith("incomplete: Part"), qPrintable(played.rows()));
        QCOMPARE(played.replay().plainText().find("Part [cut short]") != std::string::npos, isCutShort);
    }

    void aRunThatIsRejoinedSaysReconnectingMeanwhile()
    {
        using Then = test::Reply::Then;
        const std::string opening = "event: metadata\ndata: {\"run_id\":\"r\"}\nid: 1\n\n";
        ScriptedServer server({refusal(200, R"({"thread_id":"t"})"), {opening, Then::HangUp}});
        Window window;
        window.connectTo(
            {.name = "Graph", .url = server.url("/"), .protocol = "langgraph-runs", .agent = "g"});
        window.enter("Hi");
        QTRY_COMPARE(window.label("status"), "Reconnecting");
        QVERIFY(window.button("Stop"));

        // It asks for the stream and for the run's status in turn.
        QTRY_VERIFY(server.requests().size() > 2 && !server.requests().back().url.ends_with("/stream"));
        server.add({": here\n\n", Then::Hold});
        QTRY_VERIFY(window.label("status").startsWith("Running"));
    }

    void stopInterruptsAWatchedAgentWhichStaysWatched_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("notice");
        QTest::newRow("accepted") << 200 << "The agent was interrupted.";
        QTest::newRow("refused") << 400 << "The agent was not stopped.";
    }
    void stopInterruptsAWatchedAgentWhichStaysWatched()
    {
        QFETCH(int, status);
        QFETCH(QString, notice);
        ScriptedMngr server;
        server.route("/interrupt", Json::object({{"status", "ok"}}), status);
        server.addText("user", "One");
        Window window;
        window.connectTo(server.connection());
        QTRY_VERIFY(server.hasSocket() && window.transcript() == "One");
        QVERIFY(!window.button("Stop"));
        server.setActivity("THINKING");
        window.click("Stop");
        QTRY_VERIFY2(window.transcript().contains(notice), qPrintable(window.transcript()));

        server.addText("assistant", "Still here");
        QTRY_VERIFY(window.transcript().endsWith("Still here"));
        window.workspace().closeThread(window.widget().chat().currentThread());
        QTRY_VERIFY(!server.hasStream());
        QCOMPARE(server.requests().filter("/interrupt").size(), 1);
    }
};

SIGHTGLASS_TEST(RunStatesTest)
#include "run_states_test.moc"
