#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// One field of each of the agent's rows of a kind.
QString rowsOf(const Json &result, std::string_view kind, std::string_view field)
{
    QStringList found;
    for (const Json &turn : result["turns"].items()) {
        for (const Json &row : turn["rows"].items()) {
            if (turn["role"].is("assistant") && row["kind"].is(kind))
                found << QString::fromStdString(row[field].toText());
        }
    }
    return found.join(" | ");
}

QString problemsOf(const Json &result)
{
    QStringList rules;
    for (const Json &problem : result["problems"].items()) {
        if (!problem["level"].is("lint"))
            rules << QString::fromStdString(problem["rule"].string());
    }
    return rules.join(' ');
}

} // namespace

class AguiCommandLineTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void holdsAConversation_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("toolResult");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("problems");
        const QStringList none;
        const QStringList approve{"--answer=approve"};
        QTest::newRow("a tool call") << "tools" << "Weather in Oslo?" << none << "success"
                                     << R"("celsius":12)"
                                     << "It is 12 °C and clear in Oslo." << "";
        QTest::newRow("parallel calls")
            << "tools" << "Weather in Copenhagen and Rome?" << none << "success" << R"("city":"Rome")"
            << "Checking both. | Copenhagen is 18 °C, Rome is 12 °C." << "";
        QTest::newRow("a pause") << "approve" << "Email Ada" << none << "interrupt" << "" << "" << "";
        for (const char *graph :
             {"approve", "approve?outcome=1", "approve?raw=0", "approve_snake", "inbox"}) {
            QTest::addRow("approved on %s", graph) << graph << "Email Ada" << approve << "success"
                                                   << "sent to ada@example.com"
                                                   << "The email request is handled." << "";
        }
        QTest::newRow("rejected") << "approve" << "Email Ada" << QStringList{"--answer=reject"} << "success"
                                  << "rejected" << "The email request is handled." << "";
        QTest::newRow("two questions in a row")
            << "ask_twice" << "Hi" << QStringList{R"(--answer="Ada")", R"(--answer="Oslo")"} << "success"
            << ""
            << R"(Noted: ["Ada","Oslo"])" << "text-unclosed";
        QTest::newRow("reasoning") << "reasoning_anthropic" << "Is 91 prime?" << none << "success" << ""
                                   << "No: 91 = 7 × 13." << "";
        QTest::newRow("a failure") << "chat" << "Hit the rate limit" << none << "error" << "" << "" << "";
    }
    void holdsAConversation()
    {
        QFETCH(QString, graph);
        QFETCH(QString, message);
        QFETCH(QStringList, answers);
        QFETCH(QString, outcome);
        QFETCH(QString, toolResult);
        const QString recording = m_folder.filePath("run.sightglass");
        const CliResult live =
            runCli(QStringList{"run", aguiUrl(graph), "--message", message, "--json", "--record", recording}
                   + answers);
        const Json result = live.json();
        QVERIFY2(result["outcome"].is(outcome.toStdString()), qPrintable(live.errors));
        QCOMPARE(live.exitCode, outcome == "error" ? 1 : 0);
        const QString results = rowsOf(result, "tool", "result");
        QVERIFY2(toolResult.isEmpty() ? results.isEmpty() : results.contains(toolResult),
                 qPrintable(results));
        QTEST(rowsOf(result, "text", "text"), "text");
        QTEST(problemsOf(result), "problems");

        QCOMPARE(runCli({"replay", recording, "--json"}).output, live.output);
        QCOMPARE(objectionOfReferenceClient(recording), "");
    }

    void answersParallelQuestionsEachByItself()
    {
        const Json result = runCli({"run", aguiUrl("ask_parallel"), "--message", "Sign this", "--json",
                                    R"(--answer="first")", R"(--answer="second")"})
                                .json();
        QCOMPARE(result["outcome"].string(), "success");
        QCOMPARE(result["state"]["signed"].size(), 2U);
        QVERIFY(result["state"]["signed"].at(0)["reply"].isString());
        QVERIFY(result["state"]["signed"].at(0)["reply"] != result["state"]["signed"].at(1)["reply"]);
    }

    void answersAClientSideTool()
    {
        QFile tools(m_folder.filePath("tools.json"));
        QVERIFY(tools.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        tools.write(R"([{"name":"set_background","description":"Sets it","parameters":{"type":"object"}}])");
        const Json result = runCli({"run", aguiUrl("client_tools"), "--message", "Make the background blue",
                                    "--tools", tools.fileName(), R"(--answer="painted")", "--json"})
                                .json();
        QCOMPARE(rowsOf(result, "tool", "result"), "painted");
        QCOMPARE(rowsOf(result, "text", "text"), "The background is blue now.");
    }

    void getsInOnlyWithTheKey()
    {
        const QStringList call{"run", aguiUrl("chat", Access::Locked), "--message", "Knock"};
        const CliResult refused = runCli(call);
        QCOMPARE(refused.exitCode, 1);
        QVERIFY2(refused.errors.contains("Invalid API key"), qPrintable(refused.errors));
        const CliResult admitted = runCli(call + QStringList{"--header", "X-Api-Key: " + peerKey()});
        QVERIFY2(admitted.output.contains("You said: Knock"), qPrintable(admitted.errors));
    }

    void repairsAFaultyStreamForTheReferenceClient()
    {
        const QString story = "TEXT_MESSAGE_CONTENT message_id:'m',delta:'No start';"
                              "STEP_STARTED stepName:'never finished',colour:'red';"
                            + called("c", "{`a`:1}{`a`:1}") + started("second")
                            + "THINKING_TEXT_MESSAGE_CONTENT delta:'Old style';RUN_FINISHED;"
                              "STATE_SNAPSHOT snapshot:{late:true};";
        QFile capture(m_folder.filePath("faulty.sse"));
        QVERIFY(capture.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        for (const Entry &entry : journalOf(story)) {
            if (const auto *data = std::get_if<Entry::Data>(&entry.content))
                capture.write(QByteArray::fromStdString(data->bytes));
        }
        QCOMPARE(runCli({"check", capture.fileName()}).exitCode, 1);
        QCOMPARE(objectionOfReferenceClient(capture.fileName()), "");
    }
};

SIGHTGLASS_TEST(AguiCommandLineTest)
#include "command_line_test.moc"
