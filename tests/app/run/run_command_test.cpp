#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

CliResult run(const ScriptedServer &server, const QStringList &options = {})
{
    return runCli(QStringList{"run", server.url().toString(), "--message", "Hi"} + options);
}

} // namespace

namespace {

std::string chunk(const char *text, std::string_view subagent = {})
{
    return Json::object({{"type", "TEXT_MESSAGE_CHUNK"},
                         {"messageId", text},
                         {"delta", text},
                         {"subagentRunId", Json::unlessEmpty(subagent)}})
        .serialize();
}

} // namespace

class RunCommandTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString &name, const QByteArray &bytes) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) >= 0 ? file.fileName() : QString();
    }

private slots:
    void printsWhatItsRecordingReplaysTo()
    {
        const ScriptedServer server({runAsking({"a"}), runSaying("Done")});
        QFile recording(m_folder.filePath("run.sightglass"));
        const CliResult live = run(server, {"--answer", "approve", "--header", "X-Key: hunter2", "--agent",
                                            "Ops", "--record", recording.fileName()});
        QCOMPARE(live.exitCode, 0);
        QCOMPARE(live.errors, "");
        QVERIFY(live.output.contains("Done"));
        QCOMPARE(headerValue(server.requests().at(1).headers, "x-key"), "hunter2");
        QCOMPARE(runCli({"replay", recording.fileName()}).output, live.output);

        QVERIFY(recording.open(QIODevice::ReadOnly));
        QVERIFY(recording.readLine().contains(R"("title":"Ops")"));
        QVERIFY(!recording.readAll().contains("hunter2"));
    }

    void takesEachMessageAsATurn()
    {
        const ScriptedServer server({runAsking({"a"}), runSaying("Sent"), runSaying("Read")});
        const CliResult result =
            run(server, {"--message", "More", "--attach", write("note.txt", "Owls"), "--answer", "approve"});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "Hi");
        QCOMPARE(server.input(2)["threadId"].string(), server.input(0)["threadId"].string());
        const std::string second = server.input(2)["messages"].at(2)["content"].string();
        QVERIFY(second.starts_with("More") && second.find("Owls") != std::string::npos);
    }

    void givesAWatchedAgentItsTurnsOneByOne()
    {
        ScriptedBroker broker;
        int count = 0;
        broker.route("/api/send", [&](const QUrlQuery &, const Json &) {
            const QString id = QString::number(++count);
            broker.announce("delivery_queued", "Ada", id.toStdString());
            broker.announce(json("{kind:'relay_inbound',event_id:'r" + id
                                 + "',from:'Ada',target:'sightglass',body:'Done " + id + "'}"));
            return ScriptedSource::Answer{json("{success:true,event_id:'" + id + "'}")};
        });
        const CliResult result = runCli({"run", broker.url().toString(), "--agent", "Ada", "--message", "One",
                                         "--message", "Two", "--timeout", "10"});
        QCOMPARE(result.errors, "");
        QCOMPARE(count, 2);
        QVERIFY2(result.output.simplified().contains(QRegularExpression("One.*Done 2")),
                 qPrintable(result.output));
    }

    void sendsNoMessagePastAPauseOrAFailure()
    {
        const ScriptedServer server({runAsking({"a"}), refusal(500, "{}")});
        const CliResult paused = run(server, {"--message", "More"});
        QVERIFY(paused.exitCode == 2 && paused.errors.contains("waiting for an --answer"));
        const CliResult failed = run(server, {"--message", "More"});
        QVERIFY(failed.exitCode == 1 && failed.errors.contains("not every --message"));
        QCOMPARE(server.requests().size(), 2U);
    }

    void printsOnlyTheAnswer()
    {
        const ScriptedServer server(
            {runOf({chunk("Looking"), R"({"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":"look"})",
                    chunk("Aside", "s"), chunk("Found")}),
             runAsking({"a"}), runAsking({"a"}), runSaying("Done"),
             unfinishedRun("Half", Reply::Then::HangUp)});
        QCOMPARE(run(server, {"--final-only"}).output, "Found\n");
        const CliResult paused = run(server, {"--final-only"});
        QVERIFY(paused.exitCode == 0 && paused.errors.contains("waiting for an --answer"));
        QCOMPARE(run(server, {"--final-only", "--answer", "approve"}).output, "Done\n");
        const CliResult cut = run(server, {"--final-only"});
        QCOMPARE(cut.output, "");
        QCOMPARE(cut.exitCode, 1);
        QCOMPARE(run(server, {"--final-only", "--json"}).exitCode, 2);
    }

    void letsNoAnswerCarryADeniedCallThrough_data()
    {
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("sent");
        QTest::newRow("the agent takes no rejection")
            << "[{'name':'rm','args':{'path':'keys'}}],'reviewConfigs':[{'actionName':'rm','allowedDecisions'"
               ":['approve']}]"
            << "";
        QTest::newRow("a doubled key")
            << "[{'name':'rm','args':'{\\'path\\':\\'keys\\',\\'path\\':\\'a\\'}'}]" << "reject";
    }

    void letsNoAnswerCarryADeniedCallThrough()
    {
        QFETCH(QString, request);
        QString outcome = "{'type':'interrupt','interrupts':[{'id':'i','reason':'review','metadata':{'raw':{'"
                          "actionRequests':"
                        + request + "}}}]}";
        const ScriptedServer server({runOf({}, outcome.replace('\'', '"').toStdString()), runSaying("Done")});
        const QString rules =
            write("deny.json", R"([{"effect":"deny","tool":"rm","arguments":{"path":"keys"}}])");
        QVERIFY(run(server, {"--rules", rules, "--answer", "approve"}).errors.contains("Deny rm"));
        const Json resumed = server.requests().size() > 1 ? server.input(1) : Json();
        QTEST(QString::fromStdString(resumed["resume"].at(0)["payload"]["decisions"].at(0)["type"].string()),
              "sent");
    }

    void appliesRulesAndLetsNoAnswerOverruleADenial()
    {
        const auto reviewOf = [](const std::string &calls) {
            return runOf(
                {},
                R"({"type":"interrupt","interrupts":[{"id":"i","reason":"review","metadata":{"raw":{"actionRequests":[)"
                    + calls + "]}}}]}");
        };
        const ScriptedServer server({reviewOf(R"({"name":"read","args":{}})"),
                                     reviewOf(R"({"name":"mail","args":{}},{"name":"rm","args":{}})"),
                                     reviewOf(R"({"name":"mail","args":{}})")});
        const QString rules =
            write("rules.json", "\xEF\xBB\xBF"
                                R"([{"effect":"allow","tool":"r*"},{"effect":"deny","tool":"rm"}])");
        const CliResult result = run(server, {"--rules", rules, "--answer", "approve", "--json"});
        QCOMPARE(result.json()["outcome"].string(), "interrupt");
        QVERIFY(result.errors.contains("Deny rm"));
        const auto verdict = [&](size_t request, size_t call) {
            return server.input(request)["resume"].at(0)["payload"]["decisions"].at(call)["type"].string();
        };
        QCOMPARE(verdict(1, 0) + ' ' + verdict(2, 0) + ' ' + verdict(2, 1), "approve approve reject");

        QCOMPARE(run(server, {"--rules", write("bad.json", R"([{"effect":"alow","tool":"a"}])")}).exitCode,
                 2);
        QCOMPARE(server.requests().size(), 3U);
    }

    void givesItsAnswersInOrderAndEndsAtThePauseAfterThem()
    {
        const ScriptedServer server({runAsking({"a", "b"}), runAsking({"c"}), runAsking({"d"})});
        const CliResult result = run(
            server, {"--json", "--answer=reject", "--answer=approve", R"(--answer={"approved":true,"n":3})"});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(result.json()["outcome"].string(), "interrupt");
        QCOMPARE(result.json()["interrupts"].at(0)["id"].string(), "d");
        QCOMPARE(server.input(1)["resume"].at(0)["payload"].serialize(), R"({"approved":false})");
        QCOMPARE(server.input(1)["resume"].at(1)["payload"].serialize(), R"({"approved":true})");
        QCOMPARE(server.input(2)["resume"].at(0)["payload"]["n"].serialize(), "3");
    }

    void sendsNoAnswerThatItShouldNot_data()
    {
        QTest::addColumn<Reply>("pause");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<int>("requests");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("cause");
        QTest::newRow("too few for the pause")
            << runAsking({"a", "b"}) << QStringList{"--answer=approve"} << 1 << 0 << "2 questions at once";
        QTest::newRow("not what the schema allows")
            << runAsking({"a"}) << QStringList{"--answer=7"} << 1 << 2 << "The answer was not sent.";
        QTest::newRow("after a failed resume")
            << runAsking({"a"}) << QStringList{"--answer=reject", "--answer=approve"} << 2 << 1 << "500";
    }
    void sendsNoAnswerThatItShouldNot()
    {
        QFETCH(Reply, pause);
        QFETCH(QStringList, answers);
        QFETCH(QString, cause);
        const ScriptedServer server({pause});
        const CliResult result = run(server, answers);
        QTEST(int(server.requests().size()), "requests");
        QTEST(result.exitCode, "exitCode");
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
    }

    void attachesFilesAndAnswersItsOwnTools()
    {
        const ScriptedServer server(
            {runOf({R"({"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":"pick","delta":"{}"})"}),
             runSaying("Thanks")});
        const CliResult result =
            run(server, {"--attach", write("a.txt", "abc"), "--attach", write("b.png", "PNG"), "--tools",
                         write("tools.json", R"([{"name":"pick"}])"), "--answer", R"("blue")"});
        QCOMPARE(result.exitCode, 0);
        const Json content = server.input(0)["messages"].at(0)["content"];
        QVERIFY(content.at(0)["text"].string().ends_with("a.txt\n```\nabc\n```"));
        QCOMPARE(content.at(1)["source"]["value"].string(), "UE5H");
        QCOMPARE(server.input(1)["messages"].at(2)["content"].string(), "blue");
    }

    void explainsAFailedRun_data()
    {
        QTest::addColumn<Reply>("reply");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("cause");
        QTest::newRow("refused") << refusal(401, "{\"error\":\"Bad \\u001b[2Jkey\"}") << QStringList()
                                 << "refused"
                                 << "Bad";
        QTest::newRow("stalled") << unfinishedRun("Part", Reply::Then::Hold) << QStringList{"--timeout=1.5"}
                                 << "truncated" << "nothing for 1.5 s";
        QTest::newRow("cancelled") << runOf({}, R"({"type":"cancelled"})") << QStringList() << "cancelled"
                                   << "cancelled";
        QTest::newRow("strict") << runOf({R"({"type":"TEXT_MESSAGE_END","messageId":"unopened"})"})
                                << QStringList{"--strict"} << "rejected" << "unopened";
    }
    void explainsAFailedRun()
    {
        QFETCH(Reply, reply);
        QFETCH(QStringList, options);
        QFETCH(QString, cause);
        const CliResult result = run(ScriptedServer({reply}), options << "--json");
        QCOMPARE(result.exitCode, 1);
        QTEST(QString::fromStdString(result.json()["outcome"].string()), "outcome");
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
        QVERIFY(!result.errors.contains('\x1b'));
    }

    void refusesAWrongCallBeforeSending_data()
    {
        QTest::addColumn<QString>("argument");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unknown option") << "--loud" << "loud";
        QTest::newRow("second URL") << "localhost" << "one URL";
        QTest::newRow("empty second message") << "--message= " << "--message is empty";
        QTest::newRow("header") << "--header=nonsense" << "colon";
        QTest::newRow("misspelt answer") << "--answer=rejct" << "continue, step or JSON";
        QTest::newRow("timeout") << "--timeout=nan" << "number of seconds";
        QTest::newRow("protocol") << "--protocol=semaphore" << "semaphore";
        QTest::newRow("attachment") << "--attach=" + m_folder.filePath("absent") << "no such file";
        QTest::newRow("tools") << "--tools=" + write("bad.json", "[") << "bad.json";
        QTest::newRow("recording") << "--record=" + m_folder.filePath("absent/a") << "could not be written";
    }
    void refusesAWrongCallBeforeSending()
    {
        QFETCH(QString, argument);
        QFETCH(QString, cause);
        const ScriptedServer server;
        const CliResult result = run(server, {argument});
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
        QCOMPARE(result.output, "");
        QVERIFY(server.requests().empty());
    }
};

SIGHTGLASS_TEST(RunCommandTest)
#include "run_command_test.moc"
