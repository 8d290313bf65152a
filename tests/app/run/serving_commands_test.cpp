#include "tests/support/program/cli.h"
#include "tests/support/program/serving_cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

CliResult say(const QString &url, const QString &message)
{
    return runCli({"run", url, "--protocol=ag-ui", "--message", message, "--header=X-Api-Key: s3cret"});
}

} // namespace

class ServingCommandsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void recordsTwoConversationsAndPlaysThem()
    {
        const ScriptedServer server({runSaying("First answer"), runSaying("Second answer")});
        const QString path = m_folder.filePath("two.sightglass");
        ServingCli tap({"tap", server.url().toString(), "--record", path});
        QCOMPARE(runCli({"replay", path, "--json"}).json()["outcome"].string(), "none");
        const CliResult first = say(tap.url(), "One");
        const CliResult second = say(tap.url(), "Two");
        QVERIFY2(second.output.contains("Second answer"), qPrintable(second.errors));
        QCOMPARE(headerValue(server.requests().at(0).headers, "x-api-key"), "s3cret");

        const QByteArray recorded = test::readFile(path);
        QVERIFY(!recorded.contains("s3cret"));
        const CliResult rival = runCli({"tap", server.url().toString(), "--record", path, "--port",
                                        QString::number(QUrl(tap.url()).port())});
        QCOMPARE(rival.exitCode, 2);
        QVERIFY(rival.errors.contains("already in use"));
        QCOMPARE(tap.stop(), 0);
        QCOMPARE(test::readFile(path), recorded);

        const CliResult newest = runCli({"replay", path});
        QCOMPARE(newest.output, second.output);
        QVERIFY(newest.errors.contains("newest of 2 conversations"));
        QCOMPARE(runCli({"replay", path + "#1"}).output, first.output);
        const CliResult checked = runCli({"check", path, "--json"});
        QCOMPARE(checked.exitCode, 0);
        QCOMPARE(checked.json()["results"].size(), 2);

        const ServingCli mock({"serve", path, "--speed=0"});
        QCOMPARE(say(mock.url(), "Two").output, second.output);
        QCOMPARE(say(mock.url(), "One").output, first.output);
        const ServingCli cutting({"serve", path, "--cut-at=4", "--delay-at=2", "--delay=0.01"});
        QVERIFY(say(cutting.url(), "One").errors.contains("cut short"));
    }

    void refusesAWrongCall_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString capture = dataPath("langgraph/v3-tool.sse");
        const QString url = ScriptedServer::closedUrl().toString();
        const auto add = [](const QStringList &arguments, const char *cause) {
            QTest::addRow("%s: %s", qPrintable(arguments.first()), cause) << arguments << cause;
        };
        add({"tap"}, "one URL");
        add({"tap", "ftp://localhost"}, "http://");
        add({"tap", url, "--port=65536"}, "0 to 65535");
        add({"tap", url, "--record", m_folder.path()}, "could not be written");
        add({"tap", url, "--ca-file", capture}, "No certificate");
        add({"serve", m_folder.filePath("missing")}, "Cannot read");
        add({"serve", "-"}, "no run to play");
        add({"serve", capture, "--speed=-1"}, "--speed");
        add({"serve", capture, "--cut-at=9999"}, "--cut-at");
        add({"serve", capture, "--delay=1"}, "needs --delay-at");
        add({"serve", capture, "--allow-origin=localhost:5173"}, "An origin looks like");
    }
    void refusesAWrongCall()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const CliResult result = runCli(arguments, R"({"sightglass":1,"protocol":"ag-ui"})");
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
    }
};

SIGHTGLASS_TEST(ServingCommandsTest)
#include "serving_commands_test.moc"
