#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/agent_list.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

#include <QComboBox>
#include <QPlainTextEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// What the transcript, the sidebar and the inspector say of who is thinking.
QString badges(const Window &window)
{
    const auto *view = window.find<TranscriptView>();
    QStringList places{view ? view->findChild<Scene *>()->outline().settings().thinkingText : QString()};
    places << window.list("Threads").filter("Thinking");
    for (const AgentList::Agent &agent : window.find<AgentList>()->agents()) {
        if (agent.thinking)
            places << agent.name;
    }
    return places.join(" / ");
}

} // namespace

class WatchedTest : public QObject
{
    Q_OBJECT

private slots:
    void talksToTheAgentsOfABroker()
    {
        ScriptedBroker broker;
        Window window;
        window.enter(broker.url().toString());
        QTRY_VERIFY(window.find<QComboBox>("Recipient") && broker.hasSocket());
        QTRY_VERIFY(!window.shows("Loading"));
        window.find<QComboBox>("Recipient")->setCurrentText("Bo");
        window.enter("Build it");
        QTRY_VERIFY(broker.requests().filter("/api/send").value(0).contains(R"("to":"Bo")"));
        QCOMPARE(badges(window), "");

        broker.announce("delivery_queued", "Bo", "e1");
        QTRY_COMPARE(badges(window), "Bo is thinking / 127.0.0.1: Thinking / Bo");
        QVERIFY(!window.button("Stop"));
        window.enter("And test it");
        broker.announce("delivery_queued", "Ada", "e9");
        QTRY_COMPARE(badges(window), "Bo and Ada are thinking / 127.0.0.1: Thinking / Ada / Bo");
        QTRY_COMPARE(window.transcript(), "Build it\nAnd test it");
        QCOMPARE(window.transcriptButtons(), QStringList());

        broker.announce("agent_idle", "Bo");
        broker.announce("agent_idle", "Ada");
        QTRY_COMPARE(badges(window), "");
    }

    void showsEachAgentsTerminal()
    {
        ScriptedBroker broker;
        Window window;
        window.connectTo(broker.connection());
        QTRY_VERIFY(broker.hasSocket());
        std::string lines;
        for (int line = 0; line < 1500; ++line)
            lines += std::to_string(line) + "\r\n";
        broker.print("Ada", lines);
        broker.print("Bo", "<b>bold</b>");
        QTRY_VERIFY(window.find<QPlainTextEdit>("Terminal"));
        const auto *terminal = window.find<QPlainTextEdit>("Terminal");
        QTRY_COMPARE(terminal->toPlainText(), QString::fromStdString(lines).remove('\r').trimmed());
        broker.print("Ada", lines + "end");
        QTRY_VERIFY(terminal->toPlainText().endsWith("1498\n1499\nend"));
        QCOMPARE(terminal->blockCount(), 2024);
        QVERIFY(terminal->toPlainText().startsWith("977\n978\n"));

        window.find<QComboBox>("Recipient")->setCurrentText("Bo");
        QCOMPARE(terminal->toPlainText(), "<b>bold</b>");
        window.press(Qt::Key_QuoteLeft, Qt::ControlModifier);
        QVERIFY(!terminal->isVisible());
    }

    void saysWhyItHearsNothingAndKeepsTheDraft()
    {
        ScriptedMngr server;
        server.addText("user", "One");
        Window window;
        window.enter(server.url().toString());
        QTRY_VERIFY(server.hasSocket());
        server.setActivity("THINKING");
        server.preview("Tw");
        QTRY_COMPARE(window.transcript(), "One\nTw");
        QTRY_COMPARE(badges(window), "demo is thinking / demo: Thinking / demo");

        server.vanish();
        QTRY_COMPARE(window.label("status"), "Reconnecting");
        QTRY_VERIFY(!window.label("linkStatus").isEmpty());
        QTRY_COMPARE(window.transcript(), "One");
        window.enter("Hello?");
        QCOMPARE(window.draft(), "Hello?");
        QVERIFY(window.shows("There is no connection just now"));

        server.comeBack();
        window.click("Reconnect now");
        QTRY_COMPARE(window.label("linkStatus"), "");
        QVERIFY(window.label("status") != "Reconnecting");
    }

    void watchesAFolderAndItsSubagent()
    {
        const MngrFolder folder;
        const QString subagent = MngrFolder::session.chopped(6) + "/subagents/agent-x";
        folder.append(
            MngrFolder::session,
            sessionLine("1", "user", "Find it")
                + sessionLine("2", "assistant", json("[{type:'tool_use',id:'c',name:'Agent',input:{}}]")));
        folder.append(subagent + ".jsonl", sessionLine("3", "user", "Look in src"));
        folder.replace(subagent + ".meta.json", R"({"toolUseId":"c"})");
        folder.replace(MngrFolder::buffer, "2\nWaiting");
        Window window;
        Window::drop(&window.widget(), folder.path({}));
        QTRY_COMPARE(window.transcript(), "Find it\nAgent{}\nWaiting");
        QVERIFY(window.shows("watched through its folder"));

        for (int time = 0; time < 2; ++time) {
            window.find<TranscriptView>()->setFocus();
            emit window.find<TranscriptView>()->agentRequested(
                window.workspace().threads().first()->rows().at(1).id);
            QTRY_COMPARE(window.transcript(), "Look in src");
            QCOMPARE(window.workspace().threads().size(), 2);
            window.press(Qt::Key_Down, Qt::AltModifier);
            QTRY_VERIFY(window.transcript().startsWith("Find it"));
        }
    }
};

SIGHTGLASS_TEST(WatchedTest)
#include "watched_test.moc"
