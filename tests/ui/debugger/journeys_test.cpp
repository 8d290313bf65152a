#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"
#include "ui/debugger/debugger_page.h"
#include "ui/debugger/event_model.h"
#include "ui/debugger/session_pane.h"
#include "ui/models/transcript_model.h"
#include "ui/requests/document_view.h"
#include "ui/widgets/json_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const std::string start = R"({"type":"TEXT_MESSAGE_START","messageId":"m","role":"assistant"})";
const std::string more = R"({"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"word "})";
const std::string end = R"({"type":"TEXT_MESSAGE_END","messageId":"m"})";
const std::string unknown = R"({"type": "FUTURE"})";
const std::string failingPatch = R"({"type":"STATE_DELTA","delta":[{"op":"remove","path":"/nothing"}]})";

std::string stateOf(int total, int other)
{
    return Json::object(
               {{"type", "STATE_SNAPSHOT"}, {"snapshot", Json::object({{"total", total}, {"other", other}})}})
        .serialize();
}

/// The window after one turn with a scripted agent, showing the debugger.
struct Debugging : Window {
    explicit Debugging(std::deque<Reply> replies)
        : server(std::move(replies))
    {
        connectTo({.name = "Agent", .url = server.url(), .headers = {{"Authorization", "Bearer hunter2"}}});
        enter("Ask Hopper");
        click("Debugger");
    }

    DebugSession &session() const { return find<DebuggerPage>()->session(); }
    QString box(const QString &name) const { return find<QPlainTextEdit>(name)->toPlainText(); }

    QString pastTranscript() const
    {
        const auto *model = find<DebuggerPage>()->findChild<TranscriptModel *>();
        QStringList lines;
        for (int row = 0; row < model->rowCount(); ++row)
            lines << model->index(row).data().toString();
        return lines.join('\n');
    }

    void showTab(const QString &name) const
    {
        auto *tabs = find<QTabWidget>();
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->tabText(index) == name)
                tabs->setCurrentIndex(index);
        }
    }

    void waitForEvents(Position count)
    {
        waitUntilIdle();
        QTRY_COMPARE(session().timeline().end(), count);
    }

    ScriptedServer server;
};

} // namespace

class DebuggerJourneysTest : public QObject
{
    Q_OBJECT

private slots:
    void makesUpNoEndingForAFileThatHasChanged()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("run.sse"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(runSaying("Kept").body.c_str()) > 0);
        file.close();
        Workspace workspace;
        ThreadSession &thread = *workspace.openFile(file.fileName());
        QTRY_VERIFY(!thread.isBusy());
        QVERIFY(file.resize(0));

        DebugSession session(thread);
        const QSignalSpy failed(&session, &DebugSession::failed);
        QTRY_COMPARE(failed.size(), 1);
        QVERIFY(session.timeline().problems().empty());
    }

    void showsWhatAModelSawAndWhatItCost()
    {
        Debugging window(
            {runOf({R"({"type":"TOOL_CALL_START","toolCallId":"c","toolCallName":"look"})",
                    R"({"type":"TOOL_CALL_ARGS","toolCallId":"c","delta":"Oslo"})",
                    R"({"type":"TOOL_CALL_END","toolCallId":"c"})",
                    R"({"type":"TOOL_CALL_RESULT","messageId":"r","toolCallId":"c","content":"Rain"})", start,
                    more, end,
                    (R"({"type":"CUSTOM","name":"sightglass.modelCall","value":{"id":"m","model":"<b>x",)"
                     R"("usage":{"inputTokens":2000,"cachedInputTokens":1000,"outputTokens":10}}})")})});
        window.waitForEvents(11);
        window.find<QTabBar>("Lists")->setCurrentIndex(1);
        auto *calls = window.find<QTableView>("Model calls");
        const QAbstractItemModelTester tester(calls->model());
        window.widget().resize(1280, 800);
        for (int column = 0; column < calls->model()->columnCount(); ++column)
            QTRY_VERIFY(!calls->isColumnHidden(column));
        QCOMPARE(calls->model()->index(0, 3).data().toString(), "–");
        QCOMPARE(window.label("threadTotal"), "2,000 in (1,000 cached) · 10 out");
        QTest::mouseClick(calls->viewport(), Qt::LeftButton, {},
                          calls->visualRect(calls->model()->index(1, 1)).center());
        QTRY_COMPARE(window.list("Input and output").size(), 6);
        QVERIFY(window.list("Input and output").first().startsWith("Input · 2 of 3 new"));
        QVERIFY(window.shows("Input reconstructed"));
        QCOMPARE(window.box("Whole message"), "word ");

        window.click("Prices");
        window.find<QLineEdit>("Input of <b>x")->setText("1,5");
        window.click("Save");
        QVERIFY(window.shows("must be a number"));
        window.find<QLineEdit>("Input of <b>x")->setText("100");
        window.find<QLineEdit>("Output of <b>x")->setText("1000");
        window.click("Save");
        QCOMPARE(window.label("runTotal"), "2,000 in (1,000 cached) · 10 out · ≈ $0.21");

        window.showTab("Tool");
        const QString tool = window.find<DocumentView>("Arguments and result")->text();
        QVERIFY2(tool.contains("Oslo") && tool.contains("Rain"), qPrintable(tool));
    }

    void saysWhatThereIsNothingOf()
    {
        const ScriptedServer server({runOf({stateOf(1, 1)})});
        Window window;
        window.connectTo({.name = "Agent", .url = server.url()});
        window.click("Debugger");
        QTRY_VERIFY(window.shows("There is no shared state"));
        QVERIFY(!window.find<QComboBox>("Run") && !window.find("State at the cursor"));

        window.click("Chat");
        window.say("Count");
        window.click("Debugger");
        QTRY_VERIFY(window.find<QComboBox>("Run") && window.find("State at the cursor"));
        QVERIFY(!window.shows("There is no shared state"));
    }

    void leadsFromAProblemToItsBytesAndFromARowToItsEvents()
    {
        Debugging window({runOf({start, more, unknown, more, unknown, end})});
        QAbstractItemModel *events = window.find<QTableView>("Events")->model();
        const QAbstractItemModelTester tester(events);
        window.waitForEvents(9);
        QCOMPARE(window.list("Problems").size(), 1);
        QVERIFY(window.list("Problems").first().endsWith("unknown-event ×2"));

        window.click("Chat");
        window.press(Qt::Key_F8);
        window.click("Show in the debugger");
        QCOMPARE(window.label("cursor"), "5 / 9");
        QVERIFY(window.shows("What the producer should send"));
        window.press(Qt::Key_F8);
        QCOMPARE(window.label("cursor"), "7 / 9");
        window.showTab("Wire");
        QCOMPARE(window.box("Wire bytes").toStdString(), "data: " + unknown + "\n\n");

        ThreadSession *thread = window.workspace().threads().first();
        window.widget().debug(thread, thread->rows().back().id);
        QCOMPARE(events->index(0, EventModel::TypeColumn).data(), "TEXT_MESSAGE_START");
        window.press(Qt::Key_Escape);
        QCOMPARE(events->index(0, EventModel::SummaryColumn).data(), "Ask Hopper");
        window.press(Qt::Key_Slash);
        window.type("future");
        QCOMPARE(events->rowCount(), 2);
        window.click("Show in the chat");
        QVERIFY(!window.find<DebuggerPage>());
        QVERIFY(window.transcript().endsWith("word word "));
    }

    void findsWhereTheStateWentWrongAndRunsAgainWithItEdited()
    {
        Debugging window(
            {runOf({stateOf(1, 1), start, more, stateOf(-5, 1), more, failingPatch, stateOf(-5, 2), end}),
             runSaying("Better")});
        window.waitForEvents(11);
        window.find<JsonView>("State at the cursor")->select({"total"});
        window.click("Go to its last change");
        QCOMPARE(window.label("cursor"), "6 / 11");
        QCOMPARE(window.label("moment"), "Viewing the past");
        QCOMPARE(window.find<QAbstractItemView>("State difference")->model()->index(1, 0).data(),
                 "+ /total: -5");
        window.showTab("Transcript");
        QVERIFY(window.pastTranscript().endsWith("\nword "));
        window.press(Qt::Key_Right);
        QVERIFY(window.pastTranscript().endsWith("word word "));
        window.press(Qt::Key_Right);
        window.showTab("State");
        QVERIFY(window.shows("the patch failed"));
        QCOMPARE(window.server.requests().size(), 1U);

        window.click("Run again");
        window.find<QPlainTextEdit>("State")->setPlainText("{total");
        window.click("Run");
        QVERIFY(window.shows("The state is not JSON"));
        window.find<QPlainTextEdit>("State")->setPlainText("{\"total\": 7}");
        window.click("Run");
        window.waitForEvents(17);
        QCOMPARE(window.server.input(1)["state"].serialize(), "{\"total\":7}");
        QCOMPARE(window.label("cursor"), "17 / 17");
    }

    void staysInThePastWhileRecordingGoesOnAndTimesTheRequest()
    {
        Debugging window({unfinishedRun("So far", Reply::Then::Hold)});
        QTRY_COMPARE(window.label("cursor"), "4 / 4");
        window.click("Step back");
        window.widget().chat().currentThread()->stop();
        QTRY_COMPARE(window.label("cursor"), "3 / 5");
        window.click("Play");
        QTRY_COMPARE(window.label("cursor"), "5 / 5");

        window.showTab("Network");
        const QString details = window.box("Request and response");
        for (const char *words : {"First byte after", "First text after", "stopped", "TEXT_MESSAGE_CONTENT",
                                  "authorization: ***", "Ask Hopper"})
            QVERIFY2(details.contains(words), words);
        window.click("Copy as curl");
        QVERIFY(
            QGuiApplication::clipboard()->text().contains("--url '" + window.server.url().toString() + "'"));
        QVERIFY(!QGuiApplication::clipboard()->text().contains("hunter2"));
    }

    void exportsAMaskedRecordingAndATrace()
    {
        const QTemporaryDir folder;
        Debugging window({runOf({start, more, unknown, end})});
        window.waitForEvents(7);
        window.click("Export trace");
        window.chooseFile(folder.filePath("trace.json"));
        QTRY_VERIFY(window.shows("Saved " + folder.filePath("trace.json")));

        window.click("Export");
        QTRY_VERIFY(window.box("The conversation in the file").contains("Ask Hopper"));
        window.button("Mask the content")->click();
        QTRY_VERIFY(window.box("The conversation in the file").contains("xxx xxxxxx"));
        window.click("Save");
        const QString path = folder.filePath("run.sightglass");
        window.chooseFile(path);
        QTRY_VERIFY(window.shows("Saved " + path));

        Window::drop(&window.widget(), path);
        window.waitForEvents(7);
        QCOMPARE(window.list("Problems").size(), 1);
        QVERIFY(!window.button("Run again"));
        window.showTab("Transcript");
        QCOMPARE(window.pastTranscript(), "xxx xxxxxx\nxxxx ");
    }
};

SIGHTGLASS_TEST(DebuggerJourneysTest)
#include "journeys_test.moc"
