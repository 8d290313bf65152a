#include "tests/support/program/cli.h"
#include "tests/support/program/serving_cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

class RecordingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("good.sightglass");

    CliResult record(const QUrl &url, const QStringList &options = {}) const
    {
        return runCli(QStringList{"run", url.toString(), "--message", "Hi", "--record", m_path} + options);
    }

    QByteArray recorded() const { return readFile(m_path); }

    bool isPrivate() const { return (QFile::permissions(m_path).toInt() & 0x77) == 0; }

    static Reply jsonReply(const std::string &body) { return refusal(200, body); }
    static Reply adkEvent(const Json &part, const Json &longRunning = {})
    {
        return {sse(
            {Json::object({{"id", longRunning.exists() ? "e1" : "e2"},
                           {"invocationId", "v"},
                           {"author", "a"},
                           {"longRunningToolIds", longRunning},
                           {"content", Json::object({{"role", "model"}, {"parts", Json::array({part})}})}})
                 .serialize()})};
    }

private slots:
    void init() { QFile::remove(m_path); }

    void replacesAFileOnlyOnceAnAgentHasAnswered()
    {
        QCOMPARE(record(ScriptedServer::closedUrl()).exitCode, 1);
        const QByteArray first = recorded();
        QVERIFY(first.contains("\"lost\"") && isPrivate());
        QVERIFY(QFile::setPermissions(m_path, QFile::permissions(m_path) | QFile::ReadOther));

        const ScriptedServer server(
            {refusal(502, "Bad gateway"), refusal(200, "<p>Sign in</p>", "text/html"), runSaying("Hello")});
        for (const QUrl &url : {ScriptedServer::closedUrl(), server.url(), server.url()}) {
            QVERIFY(record(url).errors.contains("left as it was"));
            QCOMPARE(recorded(), first);
        }
        const CliResult live = record(server.url());
        QCOMPARE(live.errors, "");
        QCOMPARE(runCli({"replay", m_path}).output, live.output);
        QVERIFY(isPrivate());
    }

    void soDoesATap()
    {
        const ScriptedServer server({runSaying("Old"), refusal(502, "Bad gateway"), runSaying("New")});
        record(server.url());
        const QByteArray first = recorded();
        const ServingCli tap({"tap", server.url().toString(), "--record", m_path});
        const QStringList viaTap{"run", tap.url(), "--protocol", "ag-ui", "--message", "Hi"};
        QCOMPARE(runCli(viaTap).exitCode, 1);
        QCOMPARE(recorded(), first);
        QCOMPARE(runCli(viaTap).exitCode, 0);
        QVERIFY(recorded().contains("New") && !recorded().contains("Old"));
    }

    void sendsAdkItsCredentialsAndRecordsNone_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::newRow("bare") << "`hunter`";
        QTest::newRow("an auth config") << "{`authScheme`:{`type`:`oauth2`},`exchangedAuthCredential`:{`"
                                           "oauth2`:{`authResponseUri`:`http://a/?code=hunter`}}}";
    }
    void sendsAdkItsCredentialsAndRecordsNone()
    {
        QFETCH(QString, answer);
        answer.replace('`', '"');
        const Json call =
            Json::object({{"id", "c"}, {"name", "adk_request_credential"}, {"args", Json::object()}});
        Reply asking = adkEvent(Json::object({{"functionCall", call}}), Json::array({"c"}));
        asking.headers.emplace_back("x-session-token", "hunter-reply");
        const ScriptedServer server(
            {jsonReply(R"({"id":"s","appName":"a","userId":"user","state":{},"events":[]})"), asking,
             adkEvent(Json::object({{"text", "Used hunter-key-1"}}))});
        const CliResult live =
            record(server.url("/"), {"--protocol", "adk", "--agent", "a", "--answer", answer, "--input",
                                     R"({"apiKey":"hunter-key-1","max_tokens":9})"});
        QCOMPARE(live.errors, "");
        QCOMPARE(server.input(1)["stateDelta"].serialize(), R"({"apiKey":"hunter-key-1","max_tokens":9})");
        QVERIFY(server.requests().at(2).body->find(answer.toStdString()) != std::string::npos);
        QVERIFY2(!recorded().contains("hunter") && recorded().contains(R"("max_tokens":9)"), recorded());
    }
};

SIGHTGLASS_TEST(RecordingTest)
#include "recording_test.moc"
