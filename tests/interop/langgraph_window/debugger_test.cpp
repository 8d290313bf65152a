#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/debugger/debugger_page.h"
#include "ui/debugger/rerun_dialog.h"

using namespace sightglass;
using namespace sightglass::test;

class LangGraphDebuggerTest : public QObject
{
    Q_OBJECT

private slots:
    void drawsTheGraphAndRunsAgainWithEditedState_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<bool>("fromCheckpoint");
        QTest::newRow("v3, a turn") << "langgraph-v3" << false;
        QTest::newRow("v3, a checkpoint") << "langgraph-v3" << true;
        QTest::newRow("run stream, a turn") << "langgraph-runs" << false;
    }
    void drawsTheGraphAndRunsAgainWithEditedState()
    {
        QFETCH(QString, protocol);
        QFETCH(bool, fromCheckpoint);
        Window window;
        window.connectTo(
            {.name = "State", .url = langGraphUrl(), .protocol = protocol, .agent = "shared_state"});
        window.enter("Salt");
        window.waitUntilIdle();
        window.click("Debugger");
        DebugSession &session = window.find<DebuggerPage>()->session();
        QTRY_VERIFY(window.find("Graph") && session.hasCaughtUp());
        const std::deque<Span> &spans = session.timeline().spans();
        session.seek(std::ranges::find(spans, "bump", &Span::name)->first);
        QCOMPARE(window.find("Graph")->accessibleDescription(), "edit has run, bump is running");

        const RerunPoint point = rerunPointsOf(session).at(fromCheckpoint ? 1 : 0);
        Json edited = point.state;
        edited.set("revision", 40);
        QVERIFY(session.debugged().runAgain(point.row, point.checkpoint, point.state, edited));
        window.waitUntilIdle();
        const Summary &summary = session.debugged().summary();
        QCOMPARE(summary.run.error, "");
        QCOMPARE(summary.state["revision"].serialize(), "41");
        QCOMPARE(summary.state["log"].serialize(), "[\"edit\",\"bump\"]");
    }
};

SIGHTGLASS_TEST(LangGraphDebuggerTest)
#include "debugger_test.moc"
