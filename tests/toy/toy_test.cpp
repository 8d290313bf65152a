#include "core/inbox/approval_service.h"
#include "core/net/loopback_server.h"
#include "tests/support/program/serving_cli.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QComboBox>
#include <QLineEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Asks in the middle of each turn, and then says what was picked.
struct ToyAgent {
    ToyAgent()
    {
        QObject::connect(&server, &LoopbackServer::requestReceived, &server, [this](HttpExchange *exchange) {
            const Json body = Json::parseOrAbsent(exchange->request().body.value_or(""));
            if (body["say"].exists()) {
                turn = exchange;
                turn->begin(200, {{"content-type", "application/jsonl"}});
                send("says", "I feel " + body["mood"].string());
                return send("asks", "May I?");
            }
            exchange->respond(turn ? 200 : 404, {});
            if (turn) {
                send("says", "You picked " + body["pick"]["id"].string());
                send("done");
                std::exchange(turn, nullptr)->end();
            }
        });
    }

    void send(const std::string &kind, const std::string &text = {}) const
    {
        turn->write(Json::object({{"toy", kind}, {"text", text}}).serialize() + '\n');
    }

    LoopbackServer server;
    QString url = server.listen()->toString();
    QPointer<HttpExchange> turn;
};

QString textsIn(const CliResult &result)
{
    QStringList texts;
    const Json messages = result.json()["messages"];
    for (const Json &message : messages.items())
        texts << QString::fromStdString(message["content"].string());
    return texts.join(" | ");
}

CliResult toyCli(const QStringList &arguments)
{
    return runProgram(TOY_CLI_PROGRAM, arguments);
}

} // namespace

class ToyProtocolTest : public QObject
{
    Q_OBJECT

private slots:
    void isUnknownWithoutItsLineInTheRegistry()
    {
        QVERIFY(!runCli({"run", "--help"}).output.contains("--mood"));
        QVERIFY(toyCli({"run", "--help"}).output.contains("--mood"));
    }

    void worksInTheWindowAndTheDebugger()
    {
        const ToyAgent agent;
        const QTemporaryDir folder;
        {
            Window window(folder.path());
            window.type(agent.url);
            window.find<QComboBox>("Protocol")->setCurrentText("Toy");
            window.click("Headers and more");
            QCOMPARE(window.find<QLineEdit>("Mood")->text(), "calm");
            window.find<QLineEdit>("Mood")->setText("merry");
            window.click("Connect");
            window.enter("Hi");
            QTRY_COMPARE(window.widget().approvals().queue().all().size(), 1U);
            window.click("Approve");
            QTRY_VERIFY(window.transcript().endsWith("You picked yes"));
            QTRY_VERIFY(window.widget().approvals().queue().all().empty());
            window.waitUntilIdle();
        }
        Window window(folder.path());
        QCOMPARE(window.workspace().connections().all().first().settings["mood"].string(), "merry");
        window.widget().resume();
        QTRY_VERIFY(window.transcript().startsWith("Hi\nI feel merry"));

        window.press(Qt::Key_3, Qt::ControlModifier);
        QTRY_VERIFY(window.find("Waterfall"));
        window.press(Qt::Key_5, Qt::AltModifier);
        QTRY_VERIFY(window.find<QComboBox>("Request"));
        QTRY_COMPARE(window.find<QComboBox>("Request")->count(), 2);
    }

    void worksOnTheCommandLine_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("texts");
        QTest::addColumn<int>("exitCode");
        QTest::newRow("approved") << QStringList{"--answer=approve", "--mood=merry"}
                                  << "Hi | I feel merry | You picked yes" << 0;
        QTest::newRow("rejected") << QStringList{"--answer=reject"} << "Hi | I feel calm | You picked no"
                                  << 0;
        QTest::newRow("unanswered") << QStringList() << "Hi | I feel calm" << 1;
    }
    void worksOnTheCommandLine()
    {
        QFETCH(QStringList, options);
        const ToyAgent agent;
        const CliResult result =
            toyCli(QStringList{"run", agent.url, "--protocol=toy", "--message=Hi", "--json"} + options);
        QTEST(textsIn(result), "texts");
        QTEST(result.exitCode, "exitCode");
    }

    void isRecognisedByTheTap()
    {
        const ToyAgent agent;
        const QTemporaryDir folder;
        const QString recording = folder.filePath("tapped.sightglass");
        ServingCli tap({"tap", agent.url, "--record", recording}, TOY_CLI_PROGRAM);
        QCOMPARE(toyCli({"run", tap.url(), "--protocol=toy", "--message=Hi", "--answer=approve"}).exitCode,
                 0);
        QCOMPARE(tap.stop(), 0);

        const CliResult replayed = toyCli({"replay", recording, "--json"});
        QCOMPARE(replayed.json()["protocol"].string(), "toy");
        QCOMPARE(textsIn(replayed), "Hi | I feel calm | You picked yes");
    }
};

SIGHTGLASS_TEST(ToyProtocolTest)
#include "toy_test.moc"
