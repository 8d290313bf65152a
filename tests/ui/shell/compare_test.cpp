#include "core/inbox/approval_service.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QListView>

using namespace sightglass;
using namespace sightglass::test;

namespace {

QString currentPair(const Window &window)
{
    const auto *list = window.find<QListView>("Comparison");
    return list ? list->currentIndex().data().toString().simplified() : QString();
}

Reply runWithState(const std::string &text, int number)
{
    return runOf({R"({"type":"TEXT_MESSAGE_CHUNK","messageId":"m-$RUN","delta":")" + text + "\"}",
                  R"({"type":"STATE_SNAPSHOT","snapshot":{"n":)" + std::to_string(number) + "}}"});
}

Reply mailing(const std::string &to)
{
    const Json call = Json::object({{"type", "TOOL_CALL_CHUNK"},
                                    {"toolCallId", "c"},
                                    {"toolCallName", "mail"},
                                    {"delta", Json::object({{"to", to}}).serialize()}});
    return runOf({call.serialize()},
                 R"({"type":"interrupt","interrupts":[{"id":"q","reason":"tool_call","toolCallId":"c"}]})");
}

} // namespace

class CompareTest : public QObject
{
    Q_OBJECT

private slots:
    void opensTwoAttemptsAtTheirFirstDifference()
    {
        const ScriptedServer server({runSaying("Hello"), runWithState("It is cold", 1),
                                     runWithState("It is warm", 2), runWithState("It is warm", 2)});
        Window window;
        window.connectTo({.name = "Agent", .url = server.url()});
        window.say("Hi");
        window.press(Qt::Key_4, Qt::ControlModifier);
        QTRY_VERIFY(window.shows("Choose a run on each side"));

        const auto regenerate = [&window] {
            window.press(Qt::Key_1, Qt::ControlModifier);
            window.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
            window.waitUntilIdle();
            window.press(Qt::Key_4, Qt::ControlModifier);
        };
        window.press(Qt::Key_1, Qt::ControlModifier);
        window.say("Weather?");
        regenerate();
        QTRY_COMPARE(window.label("verdict"), "2 differences");
        auto *list = window.find<QListView>("Comparison");
        const QAbstractItemModelTester tester(list->model());
        QVERIFY(currentPair(window).endsWith("It is [-cold-]{+warm+}"));
        window.press(Qt::Key_F7);
        QVERIFY(currentPair(window).startsWith("~ final state"));
        window.press(Qt::Key_F7);
        QVERIFY(currentPair(window).startsWith("~ text"));

        window.press(Qt::Key_Home);
        const int closed = list->visualRect(list->currentIndex()).height();
        window.press(Qt::Key_Return);
        QTRY_VERIFY(list->visualRect(list->currentIndex()).height() > closed);

        window.click("Ignore");
        window.choose("Final state");
        QTRY_COMPARE(window.label("verdict"), "1 difference");
        window.click("Last turn only");
        QTRY_COMPARE(list->model()->rowCount(), 3);
        window.click("Copy");
        QVERIFY(QGuiApplication::clipboard()->text().contains("[-cold-]{+warm+}"));

        regenerate();
        QTRY_COMPARE(window.label("verdict"), "No differences");
    }

    void runsAThreadAgainWithTheSameAnswersOnly()
    {
        const ScriptedServer server({mailing("ada"), runSaying("Sent"), runSaying("Bye"), mailing("ada"),
                                     runSaying("Sent"), runSaying("Farewell"), mailing("eve")});
        const QTemporaryDir folder;
        Window window(folder.filePath("data"));
        window.connectTo({.name = "Agent", .url = server.url()});
        window.say("Mail");
        QVERIFY(window.widget().chat().currentThread()->answer({"q", Answer::Kind::Reject}));
        window.waitUntilIdle();
        window.say("Thanks");
        const auto command = [&](const QString &text) {
            const QList<QAction *> actions = window.widget().chat().actions();
            (*std::ranges::find(actions, text, &QAction::text))->trigger();
        };

        command("Save as test");
        QTRY_VERIFY(window.find<QFileDialog>());
        window.chooseFile(folder.filePath("mail.sightglass"));
        window.click("Copy command");
        QVERIFY(QGuiApplication::clipboard()->text().contains("mail.sightglass --against "
                                                              + server.url().toString()));
        QVERIFY(QFileInfo(folder.filePath("mail.sightglass")).size() > 0);

        // Not even a rule answers in the recording's place.
        window.widget().approvals().setRules({{.tool = "mail"}});
        command("Run again and compare");
        window.click("Run again");
        QTRY_COMPARE(window.label("verdict"), "1 difference");
        QVERIFY(currentPair(window).endsWith("[-Bye-]{+Farewell+}"));
        QVERIFY(server.input(3)["threadId"] != server.input(0)["threadId"]);
        QCOMPARE(server.input(4)["resume"].at(0)["payload"].serialize(), R"({"approved":false})");

        window.widget().showView("chat");
        command("Run again and compare");
        window.click("Run again");
        QTRY_VERIFY(window.shows("The recording has no answer to this request"));
        QCOMPARE(window.widget().chat().currentThread()->status(), ThreadStatus::NeedsApproval);
        QCOMPARE(server.requests().size(), 7U);
    }

    void measuresThreadsByARecordingOrByEachOther()
    {
        const ScriptedServer server({runSaying("One"), runSaying("Two"), runSaying("Three")});
        const QTemporaryDir folder;
        Window window;
        const auto start = [&] {
            window.widget().showView("chat");
            window.connectTo({.name = "Agent", .url = server.url()});
            window.say("Hi");
            window.widget().showView("compare");
        };
        start();
        ThreadSession *first = window.workspace().threads().first();
        QSignalSpy saved(first, &ThreadSession::saved);
        first->saveRecording(folder.filePath("first.sightglass"));
        QVERIFY(saved.wait());

        start();
        QTRY_VERIFY(window.shows("Choose a run on each side"));
        QTest::keyClick(window.find<QComboBox>("Thread A"), Qt::Key_Down);
        QTRY_VERIFY(currentPair(window).endsWith("[-One-]{+Two+}"));

        QFile notes(folder.filePath("notes.txt"));
        QVERIFY(notes.open(QIODevice::WriteOnly) && notes.write("Buy milk") > 0 && notes.flush());
        window.click("Open a recording as A");
        window.chooseFile(notes.fileName());
        QTRY_VERIFY(window.shows("neither a Sightglass recording nor a capture"));
        window.click("Open a recording as A");
        window.chooseFile(folder.filePath("first.sightglass"));
        start();
        QTRY_VERIFY(currentPair(window).endsWith("[-One-]{+Three+}"));
    }
};

SIGHTGLASS_TEST(CompareTest)
#include "compare_test.moc"
