#include "core/protocols/discovery.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 10'000;

Connection discovered(const QString &path)
{
    Connection connection{.url = a2aUrl() + path, .protocol = {}};
    QObject context;
    discover(connection, &context,
             [&](const Result<Discovery> &found) { connection.protocol = found ? found->protocol : "none"; });
    std::ignore = QTest::qWaitFor([&] { return !connection.protocol.isEmpty(); }, patience);
    return connection;
}

std::string ticks()
{
    std::string text = "tick1";
    for (int number = 2; number <= 30; ++number)
        text += " tick" + std::to_string(number);
    return text;
}

} // namespace

class A2aServerTest : public QObject
{
    Q_OBJECT

private slots:
    void holdsAConversation_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("keepsMetadata");
        QTest::newRow("1.0") << "" << true;
        QTest::newRow("1.0 over HTTP+JSON") << "/rest" << true;
        QTest::newRow("1.0 without streaming") << "/blocking" << true;
        QTest::newRow("1.0 over HTTP+JSON without streaming") << "/blocking/rest" << true;
        QTest::newRow("0.3, by its card") << "/v03/.well-known/agent-card.json" << true;
        QTest::newRow("0.3 over HTTP+JSON") << "/v03/rest" << false;
        QTest::newRow("0.3 without streaming") << "/v03blocking" << true;
        QTest::newRow("both, by the endpoint") << "/both/rpc" << true;
    }
    void holdsAConversation()
    {
        QFETCH(QString, path);
        QFETCH(bool, keepsMetadata);
        Workspace workspace;
        Conversation talk(workspace.newThread(discovered(path)));
        QCOMPARE(talk.say("Hi"), "success");
        QCOMPARE(talk.lastText(), "Hello from **A2A**. Grüße, 世界 🌍");
        const std::string context = talk->summary().threadId;
        QVERIFY(!context.empty());

        QCOMPARE(talk.say("tools"), "success");
        QCOMPARE(talk.lastText(), "It is 21 °C in Zürich.");
        QCOMPARE(talk.rowsOf<ToolRow>().size(), keepsMetadata ? 1U : 0U);

        QCOMPARE(talk.say("approval"), "interrupt");
        QCOMPARE(talk->summary().questions.at(0).prompt, "Delete old.log? Answer yes or no.");
        QCOMPARE(talk.answer(Answer::Kind::Approve), "success");
        QCOMPARE(talk.lastText(), "Approved, and done.");
        QCOMPARE(talk.say("auth"), "interrupt");
        QCOMPARE(talk.answer(Answer::Kind::Reject), "success");
        QCOMPARE(talk.lastText(), "Nothing was changed.");
        QCOMPARE(talk.rowsOf<ApprovalRow>().size(), 2U);

        QVERIFY(talk->send({"slow"}));
        QTRY_VERIFY_WITH_TIMEOUT(talk.lastText().starts_with("tick1"), patience);
        talk->stop();
        QCOMPARE(talk.settle(), "cancelled");

        const size_t textsBefore = talk.rowsOf<TextRow>().size();
        QCOMPARE(talk.say("flaky"), "success");
        QCOMPARE(talk.lastText(), ticks());
        QCOMPARE(talk.rowsOf<TextRow>().size(), textsBefore + 2);
        QCOMPARE(talk->summary().threadId, context);
        QCOMPARE(talk.problems() + talk.lints(), "");
    }

    void runsFromTheCommandLine_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("errors");
        QTest::newRow("a reply without a task") << "message" << "A direct reply, with no task.\n" << "";
        QTest::newRow("a thought") << "reasoning" << "The answer is 42.\n" << "";
        QTest::newRow("artifacts") << "artifacts" << "Tides follow the moon.\n\nThe final summary.\n" << "";
        QTest::newRow("a failure") << "error" << "" << "Rate limit reached";
    }
    void runsFromTheCommandLine()
    {
        QFETCH(QString, message);
        QFETCH(QString, errors);
        const QTemporaryDir folder;
        const QString recording = folder.filePath("run.sightglass");
        const CliResult result =
            runCli({"run", a2aUrl(), "--message", message, "--final-only", "--record", recording});
        QTEST(result.output, "output");
        QCOMPARE(result.exitCode, errors.isEmpty() ? 0 : 1);
        QVERIFY2(result.errors.contains(errors), qPrintable(result.errors));
        QCOMPARE(objectionOfReferenceClient(recording), "");
    }

    void presentsTheAgentAndTakesItsAnswersInTheWindow()
    {
        Window window;
        window.enter(a2aUrl());
        QTRY_VERIFY_WITH_TIMEOUT(window.shows("Picks a scenario by a word in the message"), patience);
        QVERIFY(window.shows("Send a message to Scripted agent"));
        window.click("approval");
        QCOMPARE(window.draft(), "approval");
        window.press(Qt::Key_Return);
        window.waitUntilIdle();

        window.click("Open in Approvals");
        // The choice, and then the button that sends it.
        window.click("Approve");
        window.click("Approve");
        window.widget().showView("chat");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().endsWith("Approved, and done."), patience);
        window.waitUntilIdle();

        window.say("surface");
        window.click("At noon");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().endsWith("You chose noon."), patience);
        QVERIFY(window.shows("No problems"));
    }
};

SIGHTGLASS_TEST(A2aServerTest)
#include "server_test.moc"
