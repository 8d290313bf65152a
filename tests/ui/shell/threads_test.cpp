#include "core/store/store.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/entry_list.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

void runCommand(Window &window, const QString &name)
{
    window.press(Qt::Key_K, Qt::ControlModifier);
    window.enter(name);
}

void openMenuOf(Window &window, const QString &listName, const QString &title)
{
    auto *list = window.find<EntryList>(listName);
    list->setCurrentIndex(list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, title).value(0));
    QContextMenuEvent menuKey(QContextMenuEvent::Keyboard, {}, {});
    QApplication::sendEvent(list, &menuKey);
}

std::string paragraphs(int count)
{
    std::string text;
    for (int number = 0; number < count; ++number)
        text += "Paragraph " + std::to_string(number) + ".\n\n";
    return text;
}

/// A long answer, after a call whose result has the order number past what an open card shows.
Reply runLookingUpAnOrder()
{
    const auto event = [](std::vector<Json::Member> members) {
        return Json::object(std::move(members)).serialize();
    };
    return runOf(
        {event(
             {{"type", "TOOL_CALL_CHUNK"}, {"toolCallId", "c"}, {"toolCallName", "lookup"}, {"delta", "{}"}}),
         event({{"type", "TOOL_CALL_RESULT"},
                {"toolCallId", "c"},
                {"messageId", "r"},
                {"content", paragraphs(40) + "ORD-20931"}}),
         event({{"type", "TEXT_MESSAGE_CHUNK"},
                {"messageId", "m"},
                {"delta", paragraphs(200) + "It is **ord-20931**."}})});
}

Reply jsonReply(const std::string &body)
{
    return refusal(200, body);
}

const std::string serverInfo = R"({"flags":{"assistants":true}})";
const std::string twoAssistants =
    R"([{"assistant_id":"1","name":"billing"},{"assistant_id":"2","name":"ops"}])";

} // namespace

class ThreadsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRestartKeepsTheThreadItsDraftAndItsPlace()
    {
        const QTemporaryDir data;
        QString transcript;
        ReadingPlace place;
        {
            const ScriptedServer server({unfinishedRun(paragraphs(200), Reply::Then::Hold)});
            Window window(data.path());
            window.enter(server.url().toString());
            window.enter("Talk");
            QTRY_VERIFY(window.transcript().contains("Paragraph 199"));
            auto *view = window.find<TranscriptView>();
            QTRY_VERIFY(view->verticalScrollBar()->maximum() > 0);
            view->verticalScrollBar()->setValue(view->verticalScrollBar()->maximum() / 2);
            view->grab();
            place = view->readingPlace().value();
            window.enter("Queued one");
            window.type("Half typed");
            QFile note(data.filePath("note.txt"));
            QVERIFY(note.open(QIODevice::WriteOnly) && note.write("x") == 1 && note.flush());
            Window::drop(window.find("Message")->parentWidget(), note.fileName());
            transcript = window.transcript();
        }
        Window window(data.path());
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), transcript + "\n" + window.transcript().section('\n', -1));
        QCOMPARE(window.label("status"), "Cut short");
        QCOMPARE(window.draft(), "Queued one\n\nHalf typed");
        QVERIFY(window.shows("note.txt"));
        window.widget().grab();
        QVERIFY(place.line.block > 50);
        QVERIFY(window.find<TranscriptView>()->readingPlace().value().line == place.line);
    }

    void queuedMessagesLeaveInOrderOnceTheRunHasEnded()
    {
        Reply first = runAsking({"a"});
        first.then = Reply::Then::Hold;
        const ScriptedServer server({first, runSaying("One"), runSaying("Two"), runSaying("Three")});
        Window window;
        window.enter(server.url().toString());
        for (const char *message : {"First", "Mistake", "Second", "Third"})
            window.enter(message);
        window.click("Remove queued message");
        QTRY_VERIFY(server.held());
        server.held()->end();
        QTRY_COMPARE(window.label("status"), "Needs approval");
        QCOMPARE(server.requests().size(), 1);

        window.click("Approve");
        QTRY_VERIFY2(window.transcript().endsWith("One\nSecond\nTwo\nThird\nThree"),
                     qPrintable(window.transcript()));
        QVERIFY(!window.shows("Queued"));
    }

    void aRowsMenuRenamesPinsArchivesExportsAndDeletes()
    {
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying("a"), runSaying("b")});
        Window window;
        window.enter(server.url("/ops").toString());
        window.say("One");
        window.press(Qt::Key_N, Qt::ControlModifier);
        window.press(Qt::Key_N, Qt::ControlModifier);
        window.say("Two");
        const auto act = [&window](const QString &title, const QString &item) {
            openMenuOf(window, "Threads", title);
            window.choose(item);
        };

        window.press(Qt::Key_F2);
        window.enter("Deux");
        QTRY_COMPARE(window.label("title"), "Deux");
        act("One", "Pin thread");
        act("Deux", "Pin thread");
        act("Deux", "Move pinned thread up");
        QCOMPARE(window.list("Threads"), QStringList({"Pinned", "Deux: ops", "One: ops"}));

        act("One", "Export as Markdown");
        window.chooseFile(folder.filePath("one.md"));
        QTRY_VERIFY(window.shows("Saved as"));
        QFile file(folder.filePath("one.md"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "# One\n\n## You\n\nOne\n\n## ops\n\na\n");

        act("One", "Delete thread");
        window.choose("Cancel");
        QCOMPARE(window.list("Threads").size(), 3);
        act("One", "Delete thread");
        window.choose("Delete");
        QCOMPARE(window.label("title"), "Deux");
        runCommand(window, "archive thread");
        QCOMPARE(window.list("Threads"), QStringList{"Archived"});
    }

    void findsAnOrderNumberNextWeekByKeyboard()
    {
        const QTemporaryDir data;
        {
            const ScriptedServer server({runLookingUpAnOrder(), runSaying("Fine")});
            Window window(data.path());
            window.enter(server.url().toString());
            window.say("Where is my order?");
            runCommand(window, "archive thread");
            window.press(Qt::Key_N, Qt::ControlModifier);
            window.say("Something else");
        }
        Window window(data.path());
        window.press(Qt::Key_K, Qt::ControlModifier);
        window.type("20931");
        QTRY_COMPARE(window.list("Results").size(), 3);
        QVERIFY(window.list("Results").at(2).endsWith("ORD-20931: Tool call · Where is my order?"));
        QVERIFY(window.find<EntryList>("Results")
                    ->model()
                    ->index(2, 0)
                    .data(Qt::AccessibleDescriptionRole)
                    .toString()
                    .contains("Archived"));
        window.press(Qt::Key_Down);
        window.press(Qt::Key_Return);

        QTRY_COMPARE(window.label("matches"), "1 of 2");
        auto *view = window.find<TranscriptView>();
        QTest::keySequence(view, QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), "20931");
        window.widget().grab();
        QVERIFY(view->readingPlace().value().line.text > 40);
        window.press(Qt::Key_Return);
        QCOMPARE(window.label("matches"), "2 of 2");
        window.widget().grab();
        QVERIFY(view->readingPlace().value().line.block > 150);

        window.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(QApplication::clipboard()->text().startsWith("**Tool call:** lookup"));
        QVERIFY(QApplication::clipboard()->text().endsWith("It is **ord-20931**.\n"));
    }

    void whatIsFoundIsShownFromAnyView_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("heading");
        QTest::newRow("a message, from the debugger") << "Debugger" << "parcel" << "Messages";
        QTest::newRow("a thread, from the queue") << "Approvals" << "order" << "Threads";
    }
    void whatIsFoundIsShownFromAnyView()
    {
        QFETCH(QString, view);
        QFETCH(QString, words);
        QFETCH(QString, heading);
        const ScriptedServer server({runSaying("The parcel has left")});
        const QTemporaryDir data;
        {
            Window window(data.path());
            window.connectTo({.name = "Shop", .url = server.url()});
            window.say("Where is my order?");
        }
        Window window(data.path());
        window.click(view);
        window.press(Qt::Key_K, Qt::ControlModifier);
        window.type(words);
        QTRY_COMPARE(window.list("Results").value(0), heading);
        window.press(Qt::Key_Return);
        QTRY_VERIFY(window.find<TranscriptView>() && window.transcript().endsWith("The parcel has left"));
    }

    void aThreadOpenedBehindTheDebuggerLeavesItTheKeyboard()
    {
        const ScriptedServer server({runSaying("It has left")});
        const QTemporaryDir data;
        {
            Window window(data.path());
            window.connectTo({.name = "Shop", .url = server.url()});
            window.say("Where is my order?");
            window.type("Draft");
        }
        Window window(data.path());
        window.click("Debugger");
        runCommand(window, "Where is");
        QTRY_COMPARE(window.label("cursor"), "6 / 6");
        QTRY_VERIFY(window.widget().focusWidget()->isVisible());
        window.press(Qt::Key_M);
        QVERIFY(window.find("Model calls"));
        window.click("Chat");
        QCOMPARE(window.draft(), "Draft");
    }

    void escapeClosesWhatIsOpenBeforeItStopsTheRun()
    {
        const ScriptedServer server({unfinishedRun("a (b", Reply::Then::Hold)});
        Window window;
        window.enter(server.url().toString());
        window.enter("Go");
        QTRY_VERIFY(window.transcript().contains("(b"));
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type("(B");
        QCOMPARE(window.label("matches"), "1 of 1");
        window.type("*");
        QCOMPARE(window.label("matches"), "No matches");
        window.press(Qt::Key_K, Qt::ControlModifier);
        window.type("\"unbalanced (");
        QTRY_VERIFY(window.shows("No command, title or message matches."));

        window.press(Qt::Key_Escape);
        window.press(Qt::Key_Escape);
        QVERIFY(!window.find("Results") && !window.find("Find in this thread"));
        QCOMPARE(window.widget().chat().currentThread()->status(), ThreadStatus::Running);
        QVERIFY(window.find("Message")->hasFocus());
    }

    void retentionAsksFirstAndSparesPinnedThreads()
    {
        Window window;
        ThreadIndex &threadIndex = window.workspace().threadIndex();
        const QString connection = window.workspace().connections().save({.name = "ops"}).id;
        for (const auto &[daysAgo, pin] : {std::pair(10, 0), {40, 0}, {400, 1}}) {
            threadIndex.edit(threadIndex.addThread(connection, {}), [daysAgo, pin](ThreadRecord &record) {
                record.updatedAt = QDateTime::currentDateTime().addDays(-daysAgo).toMSecsSinceEpoch();
                record.pin = pin;
            });
        }
        window.chooseSetting("For 30 days");
        QVERIFY(window.shows("Delete 1 thread now?"));
        QCOMPARE(threadIndex.records().size(), 3);
        window.choose("Delete");
        QCOMPARE(threadIndex.records().size(), 2);
        QCOMPARE(threadIndex.record(2).key, 0);
    }

    void aDamagedStoreIsNamedAndTheWindowStillWorks()
    {
        const QTemporaryDir data;
        QFile file(data.filePath(Store::fileName));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(QByteArray(5000, 'x')) > 0 && file.flush());
        Window window(data.path());
        QVERIFY(window.shows("Nothing is being saved. " + file.fileName() + " is damaged"));
        window.click("Try the scripted demo");
        QTRY_COMPARE(window.label("status"), "Needs approval");
    }

    void theFormDetectsAServerAndOffersItsAgents()
    {
        ScriptedServer server({jsonReply(serverInfo), refusal(401, R"({"detail":"No key"})"),
                               jsonReply(serverInfo), jsonReply(twoAssistants)});
        server.scriptDetection();
        Window window;
        window.enter("  " + server.url("/").toString().remove("http://") + ' ');
        QVERIFY(window.shows("does not list its agents") && window.shows("No key"));
        QVERIFY(window.shows("kept for this run only"));
        window.find<QPlainTextEdit>("Headers")->setPlainText("X-Api-Key: letmein");
        window.find<QPlainTextEdit>("Configurable")->setPlainText(R"({"model": "small"})");
        window.click("Test");
        QTRY_VERIFY(window.shows("LangGraph server with 2 agents"));
        QVERIFY(window.workspace().connections().all().isEmpty());

        window.find<QComboBox>("Agent")->setCurrentIndex(1);
        window.find<QComboBox>("Protocol")->setCurrentText("LangGraph (run stream)");
        window.click("Connect");
        const Connection saved = window.workspace().connections().all().value(0);
        QCOMPARE(QStringList({saved.name, saved.agent, saved.protocol}),
                 QStringList({"ops", "2", "langgraph-runs"}));
        QCOMPARE(saved.url, server.url(""));
        QCOMPARE(saved.settings["configurable"].serialize(), R"({"model":"small"})");
    }

    void aSavedSecretIsNotShownAndSurvivesAnEdit()
    {
        FakeKeychain::Entries keychain;
        Window window({}, std::make_unique<FakeKeychain>(keychain));
        Connections &connections = window.workspace().connections();
        window.workspace().newThread(connections.save({.name = "ops",
                                                       .url = QUrl("http://localhost:1/a?key=hunter1"),
                                                       .headers = {{"X-Key", "hunter2"}}}));
        openMenuOf(window, "Connections", "ops");
        window.choose("Edit connection");
        QTRY_VERIFY(window.shows("kept in the system keychain"));
        QCOMPARE(window.find<QPlainTextEdit>("Headers")->toPlainText(), "X-Key: ***");
        QVERIFY(!window.find<QLineEdit>("Agent URL")->text().contains("hunter"));
        window.find<QLineEdit>("CA file")->setText("missing.pem");
        window.click("Save");
        QVERIFY(window.shows("No certificate can be read"));

        window.find<QLineEdit>("CA file")->clear();
        window.find<QLineEdit>("Name")->setText("Renamed");
        window.click("Save");
        QVERIFY(window.shows("Send a message to Renamed"));
        QCOMPARE(connections.all().first().headers.first().value, "hunter2");
        QCOMPARE(connections.all().first().url.query(), "key=hunter1");

        openMenuOf(window, "Connections", "Renamed");
        window.choose("Remove connection");
        window.choose("Remove");
        QVERIFY(window.list("Connections").isEmpty() && keychain.isEmpty());
    }
};

SIGHTGLASS_TEST(ThreadsTest)
#include "threads_test.moc"
