#include "core/clients/settings.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/agent_list.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/json_view.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTimer>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Retry is the button of the transcript's last row.
void pressRetry(Window &window)
{
    window.find<TranscriptView>()->setFocus();
    window.press(Qt::Key_End);
    window.press(Qt::Key_Return);
}

void connectAndSay(Window &window, const QUrl &url, const QString &message)
{
    window.enter(url.toString());
    window.enter(message);
}

bool anyTimerRuns(const QWidget &window)
{
    return std::ranges::any_of(window.findChildren<QTimer *>(), [](const QTimer *timer) {
        return timer->isActive() && timer->intervalAsDuration() < std::chrono::minutes(1);
    });
}

} // namespace

class ConversationTest : public QObject
{
    Q_OBJECT

private slots:
    void goesFromFirstStartToAFirstAnswer()
    {
        const ScriptedServer server({runSaying("Hello yourself")});
        Window window;
        QVERIFY(window.shows("Connect an agent"));
        window.enter(server.url("/ops").toString());
        QVERIFY(window.shows("Send a message to ops"));
        QVERIFY(server.requests().empty());

        window.enter("Hello");
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "Hello\nHello yourself");
        QCOMPARE(window.draft(), "");
        QCOMPARE(window.list("Threads"), QStringList({"Today", "Hello: ops"}));
        QCOMPARE(window.label("Run").toStdString(), server.input(0)["runId"].string());
        QCOMPARE(window.label("Tokens in"), "–");
        QVERIFY(window.shows("No problems"));
        QVERIFY(window.shows("AG-UI"));
        QTRY_VERIFY(!anyTimerRuns(window.widget()));
    }

    void asksBeforeHeadersGoToAnotherOrigin()
    {
        const ScriptedServer other;
        const test::Reply card =
            refusal(200, jsonText("{name:'Ada',skills:[],url:'" + other.url().toString() + "'}"));
        ScriptedServer server({refusal(404, ""), refusal(404, ""), card, card, card});
        server.scriptDetection();
        Window window;
        window.click("Headers and more");
        window.find<QPlainTextEdit>("Headers")->setPlainText("X-Key: sesame");
        window.enter(server.url("").toString());
        QTRY_VERIFY(window.shows("wants its messages at " + other.url("").toString()));
        QVERIFY(window.workspace().connections().all().isEmpty());

        window.click("Send the headers there");
        window.say("Hello");
        QCOMPARE(headerValue(other.requests().at(0).headers, "x-key"), "sesame");
    }

    void explainsABadConnectionUnderItsField()
    {
        Window window;
        window.click("Headers and more");
        window.find<QPlainTextEdit>("Headers")->setPlainText("A: b\nno colon");
        window.find<QPlainTextEdit>("Client-side tools")->setPlainText("[{");
        window.enter("ftp://localhost/agent");
        QVERIFY(window.shows(QString::fromStdString(parseAgentUrl("ftp://localhost/agent").error().message)));
        QVERIFY(window.shows(QString::fromStdString(toolsSetting.parse("[{", {}).error().message)));
        QVERIFY(window.shows("Line 2: "));
        QVERIFY(window.find<QLineEdit>("Agent URL")->hasFocus());
        QVERIFY(window.workspace().connections().all().isEmpty());
    }

    void demoPausesForAnApprovalAndReactsToIt()
    {
        Window window;
        window.click("Try the scripted demo");
        QTRY_COMPARE(window.label("status"), "Needs approval");
        QVERIFY(window.shows("Scripted demo"));
        QVERIFY(window.list("Threads").value(1).endsWith("Needs approval"));
        QCOMPARE(window.find<AgentList>()->agents().value(1).name, "log-reader");

        window.enter("Wait a moment");
        QCOMPARE(window.draft(), "Wait a moment");
        const Result<> refused = window.workspace().threads().first()->send({"Wait a moment"});
        QVERIFY(window.shows(QString::fromStdString(refused.error().message)));

        window.click("Approve");
        QTRY_VERIFY(window.transcript().contains("The fix is live"));
        window.waitUntilIdle();
        QCOMPARE(window.label("status"), "");
        QCOMPARE(window.find<JsonView>()->lines().value()["phase"].string(), "fixed");
        QCOMPARE(window.draft(), "Wait a moment");
    }

    void retriesA401OnceAHeaderIsAdded()
    {
        const ScriptedServer server({refusal(401, R"({"detail": "Token missing"})"), runSaying("Welcome")});
        Window window;
        connectAndSay(window, server.url(), "Let me in");
        QTRY_COMPARE(window.label("status"), "Failed");
        QVERIFY(window.transcript().startsWith("Let me in\n"));
        QVERIFY(window.transcript().contains("Token missing"));

        window.press(Qt::Key_E, Qt::ControlModifier);
        window.find<QPlainTextEdit>("Headers")->setPlainText("Authorization: Bearer letmein");
        window.click("Save");
        pressRetry(window);
        QTRY_VERIFY(window.transcript().endsWith("Welcome"));
        QCOMPARE(window.transcript().count("Let me in"), 1);
        const Headers &sent = server.requests().at(1).headers;
        QVERIFY(
            std::ranges::any_of(sent, [](const auto &header) { return header.second == "Bearer letmein"; }));
    }

    void holdsRetryAsLongAsTheServerAsks()
    {
        Reply brief = refusal(429, R"({"detail": "Slow down"})");
        Reply lengthy = brief;
        brief.headers.emplace_back("retry-after", "1");
        lengthy.headers.emplace_back("retry-after", "3600");
        const ScriptedServer server({brief, lengthy});
        Window window;
        connectAndSay(window, server.url(), "Quick");
        QTRY_VERIFY(window.transcript().contains("Slow down. The server asks to wait 1 second."));
        QTRY_VERIFY((pressRetry(window), server.requests().size() == 2));
        QTRY_VERIFY(window.transcript().contains("wait 3600 seconds"));
        pressRetry(window);
        QCOMPARE(window.label("status"), "Failed");
    }

    void retriesARefusedConnectionOnceTheUrlIsMended()
    {
        const ScriptedServer server({runSaying("Here I am")});
        Window window;
        window.enter(ScriptedServer::closedUrl().toString());
        QVERIFY(window.shows("Nothing is listening"));
        window.find<QComboBox>("Protocol")->setCurrentText("AG-UI");
        window.click("Connect");
        window.enter("Anyone there?");
        QTRY_COMPARE(window.label("status"), "Failed");

        window.click("agent");
        window.press(Qt::Key_A, Qt::ControlModifier);
        window.enter(server.url("/mended").toString());
        QCOMPARE(window.list("Connections"), QStringList{"mended"});
        pressRetry(window);
        QTRY_VERIFY(window.transcript().endsWith("Here I am"));
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "Anyone there?");
    }

    void escapeStopsTheRunAndKeepsItsText()
    {
        const ScriptedServer server({unfinishedRun("Half of it", Reply::Then::Hold)});
        Window window;
        connectAndSay(window, server.url(), "Go");
        QTRY_VERIFY(window.transcript().contains("Half of it"));
        QVERIFY(window.label("status").startsWith("Running"));
        QVERIFY(window.find<AgentList>()->agents().first().thinking);
        window.enter("Next");
        QVERIFY(window.shows("Queued"));

        window.press(Qt::Key_Escape);
        QTRY_COMPARE(window.label("status"), "Stopped");
        QTRY_COMPARE(window.draft(), "Next");
        QVERIFY(window.transcript().contains("Half of it"));
        QVERIFY(window.button("Send"));
        QTRY_VERIFY(!server.held());
    }

    void typingInTheTranscriptGoesToTheComposer()
    {
        const ScriptedServer server({runSaying("Read me")});
        Window window;
        connectAndSay(window, server.url(), "Go");
        window.waitUntilIdle();
        window.find<TranscriptView>()->setFocus();
        window.press(Qt::Key_O);
        window.type("k");
        QCOMPARE(window.draft(), "ok");
    }

    void aHiddenWindowRunsNoTimer()
    {
        const ScriptedServer server({unfinishedRun("Working", Reply::Then::Hold)});
        Window window;
        connectAndSay(window, server.url(), "Go");
        QTRY_VERIFY(window.transcript().contains("Working") && anyTimerRuns(window.widget()));
        window.widget().hide();
        QTRY_VERIFY(!anyTimerRuns(window.widget()));
    }

    void aThreadInTheBackgroundKeepsReceivingAndKeepsItsPlace()
    {
        std::string longText;
        for (int paragraph = 0; paragraph < 200; ++paragraph)
            longText += "A paragraph.\n\n";
        const ScriptedServer first({unfinishedRun(longText, Reply::Then::Hold)});
        const ScriptedServer second({unfinishedRun("Second answer", Reply::Then::Hold)});
        Window window;
        connectAndSay(window, first.url(), "One");
        QTRY_VERIFY(window.find<TranscriptView>()->verticalScrollBar()->maximum() > 0);
        window.find<TranscriptView>()->verticalScrollBar()->setValue(0);
        window.type("A draft");

        window.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        connectAndSay(window, second.url(), "Two");
        QTRY_COMPARE(window.list("Threads"), QStringList({"Today", "Two: Thinking", "One: Thinking"}));
        first.held()->write(
            sse({R"({"type": "TEXT_MESSAGE_CONTENT", "messageId": "m", "delta": "Late news"})"}));
        first.held()->end();
        QTRY_COMPARE(window.list("Threads"), QStringList({"Today", "One: Cut short", "Two: Thinking"}));

        window.press(Qt::Key_Down, Qt::AltModifier);
        QVERIFY(window.transcript().contains("Late news"));
        QCOMPARE(window.draft(), "A draft");
        QCOMPARE(window.find<TranscriptView>()->verticalScrollBar()->value(), 0);
    }

    void markupStaysTextInEveryLabel()
    {
        const QString markup = "<b>bold</b> <img src=x>";
        const ScriptedServer server({runSaying("Fine")});
        Window window;
        connectAndSay(window, server.url(), markup);
        QTRY_COMPARE(window.label("title"), markup);
        for (const QLabel *label : window.widget().findChildren<QLabel *>())
            QVERIFY2(label->textFormat() == Qt::PlainText, qPrintable(label->text()));
    }
};

SIGHTGLASS_TEST(ConversationTest)
#include "conversation_test.moc"
