#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

Reply answer(const std::string &text)
{
    const Json chunk = Json::object({{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", text}, {"delta", text}});
    return runOf({chunk.serialize()});
}

QString sentMessages(const ScriptedServer &server, size_t request)
{
    QStringList texts;
    const Json input = server.input(request);
    for (const Json &message : input["messages"].items())
        texts << QString::fromStdString(message["content"].string());
    return texts.join('\n');
}

void converse(Window &window, const ScriptedServer &server, const QStringList &messages)
{
    window.connectTo({.name = "agent", .url = server.url()});
    for (const QString &message : messages) {
        window.enter(message);
        window.waitUntilIdle();
    }
}

} // namespace

class AttemptsTest : public QObject
{
    Q_OBJECT

private slots:
    void regeneratingKeepsEachAttemptBehindASwitcher()
    {
        const ScriptedServer server({answer("One"), answer("Two"), answer("Three"), answer("Onward")});
        Window window;
        converse(window, server, {"Go"});
        QCOMPARE(window.attemptCounters(), QStringList());

        window.clickInTranscript("Regenerate");
        window.waitUntilIdle();
        window.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        window.waitUntilIdle();
        QCOMPARE(sentMessages(server, 2), "Go");
        QCOMPARE(window.transcript(), "Go\nThree");
        QCOMPARE(window.attemptCounters(), QStringList{"3 / 3"});

        window.clickInTranscript("Previous attempt");
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "Go\nTwo");
        QCOMPARE(window.attemptCounters(), QStringList{"2 / 3"});
        QCOMPARE(server.requests().size(), 3);

        window.press(Qt::Key_Left);
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "Go\nOne");
        window.enter("More");
        window.waitUntilIdle();
        QCOMPARE(sentMessages(server, 3), "Go\nOne\nMore");
        QCOMPARE(window.attemptCounters(), QStringList{"1 / 3"});
    }

    void anEditBranchesAtItsTurnAndSparesTheDraft()
    {
        const ScriptedServer server({answer("A"), answer("B"), answer("C")});
        Window window;
        converse(window, server, {"First", "Second"});
        window.type("A draft");

        window.clickInTranscript("Edit message");
        QCOMPARE(window.draft(), "First");
        window.enter(", reworded");
        window.waitUntilIdle();
        QCOMPARE(sentMessages(server, 2), "First, reworded");
        QCOMPARE(window.transcript(), "First, reworded\nC");
        QCOMPARE(window.draft(), "A draft");
        QVERIFY(!window.shows("Editing your message"));

        window.clickInTranscript("Previous attempt");
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "First\nA\nSecond\nB");
        window.press(Qt::Key_Right);
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "First, reworded\nC");
    }

    void upEditsTheLastMessageAndEscapeGivesUp()
    {
        const ScriptedServer server({answer("A"), answer("B")});
        Window window;
        converse(window, server, {"First", "Second"});
        window.press(Qt::Key_Up);
        QCOMPARE(window.draft(), "Second");
        QVERIFY(window.shows("Editing your message"));
        QCOMPARE(window.transcriptButtons(), QStringList());

        window.press(Qt::Key_Escape);
        QCOMPARE(window.draft(), "");
        QVERIFY(window.transcriptButtons().contains("Edit message"));
        QCOMPARE(server.requests().size(), 2);
    }

    void nothingIsOfferedWhileTheAgentWorks()
    {
        const ScriptedServer server({answer("One"), unfinishedRun("Half", Reply::Then::Hold)});
        Window window;
        converse(window, server, {"Go"});
        window.clickInTranscript("Regenerate");
        QTRY_COMPARE(window.transcript(), "Go\nHalf");
        QCOMPARE(window.attemptCounters(), QStringList{"2 / 2"});
        QCOMPARE(window.transcriptButtons(), QStringList());
        window.press(Qt::Key_Up);
        QCOMPARE(window.draft(), "");
    }

    void aRecordingSwitchesButRunsNothing()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("two.sightglass");
        const ScriptedServer server({answer("One"), answer("Two")});
        Window window;
        converse(window, server, {"Go"});
        window.clickInTranscript("Regenerate");
        window.waitUntilIdle();
        window.workspace().threads().first()->saveRecording(path);
        QTRY_VERIFY(window.shows("Saved as"));

        Window::drop(&window.widget(), path);
        window.waitUntilIdle();
        QCOMPARE(window.transcriptButtons(), QStringList{"Previous attempt"});
        window.clickInTranscript("Previous attempt");
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), "Go\nOne");
    }
};

SIGHTGLASS_TEST(AttemptsTest)
#include "attempts_test.moc"
