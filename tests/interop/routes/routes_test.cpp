#include "core/workspace/connections.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 30'000;

} // namespace

/// The routes of web apps: the AI SDK's, and CopilotKit's runtime. Each is given only by its URL.
class RoutesTest : public QObject
{
    Q_OBJECT

private slots:
    void printsTheAnswer_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<QString>("output");
        const auto row = [](const QString &url, const QString &message, const QStringList &answers,
                            const QString &output) {
            QTest::addRow("%s %s", qPrintable(QUrl(url).path()),
                          qPrintable(message + ' ' + answers.join(' ')))
                << url << message << answers << output;
        };
        const QString deleted = "Done. delete_file: {\"deleted\":\"%1\"}";
        const QString chat = aiSdkUrl() + "/api/chat";
        for (const char *path : {"/v5/api/chat", "/v6/api/chat", "/assistant"})
            row(aiSdkUrl() + path, "tools", {}, "Done. weather: {\"city\":\"Zürich\",\"celsius\":21}");
        row(chat, "Hi", {}, "Hello from the **AI SDK**. Grüße, 世界 🌍");
        row(chat, "progress", {}, "Done. build: {\"percent\":100}");
        row(chat, "signed", {"approve"}, deleted.arg("old.log"));
        row(chat, "approval", {"reject"}, "Done. delete_file: denied");
        row(chat, "approval", {"{\"approved\":true,\"editedArgs\":{\"path\":\"new.log\"}}"},
            deleted.arg("new.log"));
        row(chat, "client", {"\"Oslo\""}, "Done. get_location: \"Oslo\"");
        row(aiSdkUrl() + "/v6/api/chat", "batch", {"reject", "approve"}, "{\"deleted\":\"b.log\"}");
        for (const char *path : {"/api/copilotkit", "/single"}) {
            row(copilotKitUrl() + path, "tools", {}, "It is 21.");
            row(copilotKitUrl() + path, "approval", {"approve"}, "{\"approved\":true}");
            row(copilotKitUrl() + path, "approval", {"reject"}, "{\"approved\":false}");
        }
        row(copilotKitUrl() + "/api/copilotkit/agent/other/run", "Hi", {}, "Hello from CopilotKit.");
    }
    void printsTheAnswer()
    {
        QFETCH(QString, url);
        QFETCH(QString, message);
        QFETCH(QStringList, answers);
        QFETCH(QString, output);
        const QTemporaryDir folder;
        const QString recording = folder.filePath("run.sightglass");
        QStringList arguments{"run", url, "--message", message, "--final-only", "--record", recording};
        for (const QString &answer : answers)
            arguments << "--answer" << answer;
        const CliResult result = runCli(arguments);
        QCOMPARE(result.errors, "");
        QVERIFY2(result.output.contains(output), qPrintable(result.output));
        QCOMPARE(runCli({"check", recording}).exitCode, 0);
        QCOMPARE(objectionOfReferenceClient(recording), "");
    }

    void holdsAConversation_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<QString>("approved");
        QTest::addColumn<QString>("rejected");
        QTest::newRow("AI SDK") << aiSdkUrl() + "/assistant" << "ai-sdk" << "delete_file: {\"deleted\""
                                << "delete_file: denied";
        QTest::newRow("CopilotKit") << copilotKitUrl() + "/api/copilotkit" << "copilotkit" << "true}}]"
                                    << "false}}]";
        QTest::newRow("CopilotKit, single route")
            << copilotKitUrl() + "/single" << "copilotkit-single" << "true}}]" << "false}}]";
    }
    void holdsAConversation()
    {
        QFETCH(QString, url);
        QFETCH(QString, protocol);
        QFETCH(QString, approved);
        QFETCH(QString, rejected);
        Window window;
        window.enter(url);
        if (protocol != "ai-sdk") {
            QTRY_VERIFY_WITH_TIMEOUT(window.shows("This is a CopilotKit server with 2 agents."), patience);
            window.enter("other");
            QCOMPARE(window.workspace().connections().all().first().name, "other");
        }
        window.say("Hi");
        QCOMPARE(window.workspace().connections().all().first().protocol, protocol);

        for (const auto &[decision, answer] : {std::pair("Approve", approved), {"Reject", rejected}}) {
            window.say("approval");
            window.click(decision);
            QTRY_VERIFY_WITH_TIMEOUT(window.transcript().contains(answer), patience);
            window.waitUntilIdle();
        }
        window.enter("slow");
        QTRY_VERIFY_WITH_TIMEOUT(window.transcript().contains("tick"), patience);
        window.press(Qt::Key_Escape);
        window.waitUntilIdle();
        window.say("Again");
        QVERIFY2(window.transcript().count("Hello from") == 2, qPrintable(window.transcript()));
        QVERIFY(window.shows("No problems"));
    }

    void sendsTheHistoryThatTheSdkWould()
    {
        Workspace workspace;
        ThreadSession *thread = workspace.newThread({.url = aiSdkUrl() + "/api/chat", .protocol = "ai-sdk"});
        for (const char *message :
             {"reasoning", "parallel", "progress", "policy", "sources", "data", "Bye"}) {
            QVERIFY(thread->send({message}));
            QTRY_VERIFY_WITH_TIMEOUT(!thread->isBusy(), patience);
        }
        const QTemporaryDir folder;
        QSignalSpy saved(thread, &ThreadSession::saved);
        thread->saveRecording(folder.filePath("chat.sightglass"));
        QVERIFY(saved.wait());
        const CliResult result = compareWithAiSdkClient(folder.filePath("chat.sightglass"));
        QCOMPARE(result.output + result.errors, "6 messages agree\n");
    }
};

SIGHTGLASS_TEST(RoutesTest)
#include "routes_test.moc"
