#include "core/debugger/debug_session.h"
#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/debugger/debugger_page.h"

#include <QComboBox>
#include <QDialog>
#include <QPlainTextEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 30'000;

void editState(Window &window, const QString &old, const QString &replacement, const QString &button)
{
    auto *box = window.find<QPlainTextEdit>("State");
    QTRY_VERIFY2_WITH_TIMEOUT(box->toPlainText().contains(old), qPrintable(box->toPlainText()), patience);
    box->setPlainText(box->toPlainText().replace(old, replacement));
    auto *dialog = window.find<QDialog>();
    for (QAction *command : dialog->findChildren<QAction *>()) {
        if (command->text() == button)
            command->trigger();
    }
    QTRY_VERIFY_WITH_TIMEOUT(!window.find<QDialog>(), patience);
    window.waitUntilIdle();
}

} // namespace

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

        window.click("Run again");
        auto *from = window.find<QComboBox>("From");
        QVERIFY(from->currentText().contains("after edit"));
        from->setCurrentIndex(fromCheckpoint ? 1 : 0);
        editState(window, "\"revision\": 0", "\"revision\": 40", "Run");
        const Summary &summary = session.debugged().summary();
        QCOMPARE(summary.run.error, "");
        QCOMPARE(summary.state["revision"].serialize(), "41");
        QCOMPARE(summary.state["log"].serialize(), "[\"edit\",\"bump\"]");
    }

    void stopsBeforeAToolChangesItsResultAndGoesOn()
    {
        Window window;
        window.connectTo(
            {.name = "Mail", .url = pythonLangGraphUrl(), .protocol = "langgraph", .agent = "chat"});
        window.click("Debugger");
        QTRY_VERIFY_WITH_TIMEOUT(window.find("Graph"), patience);
        QWidget *graph = window.find("Graph");
        graph->setFocus();
        window.press(Qt::Key_Right);
        window.press(Qt::Key_Return);
        window.choose("Stop &before");
        QVERIFY2(graph->accessibleDescription().endsWith("stops before tools"),
                 qPrintable(graph->accessibleDescription()));

        window.click("Chat");
        window.say("mail");
        window.click("Debugger");
        QTRY_COMPARE(window.label("breakpoint"), "Paused at a breakpoint before tools.");
        QTRY_VERIFY(graph->accessibleDescription().contains("tools is next"));
        window.press(Qt::Key_F10);
        window.waitUntilIdle();
        QCOMPARE(window.label("breakpoint"), "Paused at a breakpoint before model.");

        window.click("Chat");
        window.click("Edit state…");
        editState(window, "sent to Ada", "bounced", "Continue");
        QCOMPARE(window.label("breakpoint"), "");
        const ThreadSession &thread = window.find<DebuggerPage>()->session().debugged();
        QVERIFY(thread.rows().back().text == "Reply to bounced");

        // The second time, that checkpoint is in an attempt that the chat no longer shows.
        for (const QString result : {"lost", "found"}) {
            QTRY_VERIFY(window.find<DebuggerPage>()->session().hasCaughtUp());
            window.click("Run again");
            auto *from = window.find<QComboBox>("From");
            from->setCurrentIndex(from->findText("after tools", Qt::MatchContains));
            editState(window, "sent to Ada", result, "Run");
            QVERIFY(thread.rows().back().text == "Reply to " + result.toStdString());
        }
    }
};

SIGHTGLASS_TEST(LangGraphDebuggerTest)
#include "debugger_test.moc"
