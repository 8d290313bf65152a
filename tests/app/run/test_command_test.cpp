#include "core/journal/tap_file.h"
#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/stand_ins/acp_agent.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::string call(const std::string &id, const QString &to)
{
    return Json::object({{"type", "TOOL_CALL_CHUNK"},
                         {"toolCallId", id + "-$RUN"},
                         {"toolCallName", "mail"},
                         {"delta", json("{'to':'" + to + "'}").serialize()}})
        .serialize();
}

Reply pauseWith(std::vector<std::string> events, const Json &interrupts)
{
    return runOf(std::move(events),
                 Json::object({{"type", "interrupt"}, {"interrupts", interrupts}}).serialize());
}

/// A pause about a mail to each of `people`, in one of the ways in which agents ask. Requests are numbered by
/// their place, so that an answer which went by the id would reach the wrong one.
Reply asking(const QString &way, const QString &people)
{
    std::vector<std::string> events;
    Json interrupts;
    Json batch;
    for (const QString &to : people.split(' ')) {
        const std::string id = "q" + std::to_string(events.size());
        events.push_back(call(id, to));
        batch.append(json("{'name':'mail','args':{'to':'" + to + "'}}"));
        Json interrupt = Json::object({{"id", id}, {"reason", "approval"}, {"message", "Sure?"}});
        if (way == "each") {
            interrupt.set("toolCallId", id + "-$RUN");
            interrupt.set("responseSchema",
                          json("{'properties':{'approved':{'type':'boolean'},'editedArgs':{}}}"));
        } else if (way == "by id") {
            interrupt.set("metadata", Json::object({{"raw", Json::object({{"call", id + "-$RUN"}})}}));
        }
        interrupts.append(interrupt);
    }
    if (way == "batch") {
        interrupts = Json::array({interrupts.at(0)});
        interrupts.editItems().front().set(
            "metadata", Json::object({{"raw", Json::object({{"actionRequests", batch}})}}));
    }
    return pauseWith(events, interrupts);
}

Json payloadsIn(const Json &input)
{
    Json payloads;
    for (const Json &entry : input["resume"].items())
        payloads.append(entry["payload"]);
    return payloads;
}

/// The names of the elements, or else the parser's complaint.
QString outlineOf(const QString &xml)
{
    QStringList names;
    QXmlStreamReader reader(xml);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement)
            names << reader.name().toString();
    }
    return reader.hasError() ? reader.errorString() : names.join(' ');
}

} // namespace

class TestCommandTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_file = m_folder.filePath("case.sightglass");

    QString write(const QString &name, const std::string &bytes) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes.c_str()) >= 0 ? file.fileName()
                                                                                 : QString();
    }

    void record(std::deque<Reply> replies, const QStringList &options = {}) const
    {
        const ScriptedServer server(std::move(replies));
        const CliResult result = runCli(QStringList{"run", server.url().toString(), "--protocol", "ag-ui",
                                                    "--record", m_file, "--message", "Hi"}
                                        + options);
        QVERIFY2(result.exitCode == 0, qPrintable(result.errors));
    }

    CliResult test(const ScriptedServer &server, const QStringList &options = {},
                   const QString &file = {}) const
    {
        return runCli(QStringList{"test", file.isEmpty() ? m_file : file, "--against",
                                  server.url().toString(), "--protocol", "ag-ui"}
                      + options);
    }

    /// The lines of a conversation that an app has held, with one request.
    static std::string tapped(int64_t link, const QString &request, const Reply &reply,
                              const Json &parent = {})
    {
        const Json body = json(request);
        Entry::Request opening{"POST", "http://localhost/agent", {}, body.serialize()};
        if (parent.exists())
            opening.parentRun = parent.string();
        const std::string data = QByteArray::fromStdString(reply.body)
                                     .replace("$THREAD", body["threadId"].string().c_str())
                                     .replace("$RUN", body["runId"].string().c_str())
                                     .toStdString();
        std::string lines;
        for (const Entry::Content &content : std::vector<Entry::Content>{
                 opening, Entry::Response{200, reply.headers}, Entry::Data{data}, Entry::End{}})
            lines += tapLine({1, link, content}, {body["threadId"].string(), "ag-ui"});
        return lines;
    }

    static QString saying(const QString &thread, const QString &run, const QString &text)
    {
        return QString("{'threadId':'%1','runId':'%2','messages':[{'id':'%2','role':'user','content':'%3'}]}")
            .arg(thread, run, text);
    }

private slots:
    void sendsAnAnswerOnlyToTheSameRequest_data()
    {
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("recorded");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<QString>("asked");
        QTest::addColumn<QString>("sent");
        const QStringList yes{"approve"};
        const QStringList yesAndNo{"approve", "reject"};
        const QStringList edit{R"({"approved":true,"editedArgs":{"to":"cy"}})"};
        QTest::newRow("the same call") << "each" << "ada" << yes << "ada" << "[{'approved':true}]";
        QTest::newRow("other arguments") << "each" << "ada" << yes << "bob" << "";
        QTest::newRow("one call more") << "each" << "ada" << yes << "ada bob" << "";
        QTest::newRow("the same call twice") << "each" << "ada" << yes << "ada ada" << "";
        QTest::newRow("a rejection") << "each" << "ada" << QStringList{"reject"} << "bob" << "";
        QTest::newRow("an edit") << "each" << "ada" << edit << "ada"
                                 << "[{'approved':true,'editedArgs':{'to':'cy'}}]";
        QTest::newRow("what an edit led to") << "each" << "ada" << edit << "cy" << "";
        QTest::newRow("another order") << "each" << "ada bob" << yesAndNo << "bob ada"
                                       << "[{'approved':false},{'approved':true}]";
        QTest::newRow("a batch in another order")
            << "batch" << "ada bob" << QStringList{R"({"decisions":[{"type":"approve"},{"type":"reject"}]})"}
            << "bob ada" << "[{'decisions':[{'type':'reject'},{'type':'approve'}]}]";
        QTest::newRow("a batch with another call") << "batch" << "ada bob" << yes << "ada eve" << "";
        QTest::newRow("a bare question") << "bare" << "ada" << QStringList{"\"42\""} << "ada" << "['42']";
        QTest::newRow("a bare question before another call") << "bare" << "ada" << yes << "bob" << "";
        QTest::newRow("bare questions that look alike") << "bare" << "ada bob" << yesAndNo << "bob ada" << "";
        QTest::newRow("questions that have the call's id") << "by id" << "ada bob" << yesAndNo << "bob ada"
                                                           << "[false,true]";
    }
    void sendsAnAnswerOnlyToTheSameRequest()
    {
        QFETCH(QString, way);
        QFETCH(QString, recorded);
        QFETCH(QStringList, answers);
        QFETCH(QString, asked);
        QFETCH(QString, sent);
        record({asking(way, recorded), runSaying("Done")},
               answers.replaceInStrings(QRegularExpression("^"), "--answer="));
        const ScriptedServer server({asking(way, asked), runSaying("Finished")});
        // What is not compared must still be the same for an answer to go.
        const CliResult result = test(server, {"--ignore", sent.isEmpty() ? "arguments" : "order"});
        QCOMPARE(payloadsIn(server.input(1)).toText(), jsonText(sent));
        QCOMPARE(server.requests().size(), sent.isEmpty() ? 1U : 2U);
        if (sent.isEmpty() || recorded == asked)
            QCOMPARE(result.exitCode, sent.isEmpty() ? 1 : 0);
    }

    void failsOnWhatHasChanged_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("report");
        QTest::newRow("no pause") << "pause"
                                  << "Turn 1: The agent no longer pauses for mail {\"to\":\"ada\"}";
        QTest::newRow("a failed run") << "failure" << "Turn 2: The run failed";
        QTest::newRow("another call") << "call" << "[-cy-]{+eve+}";
        QTest::newRow("other words, if they are kept") << "--keep-text" << "[-Done-]{+Finished+}";
        QTest::newRow("a denial") << "--rules" << "because of the rule";
    }
    void failsOnWhatHasChanged()
    {
        QFETCH(QString, change);
        QFETCH(QString, report);
        record({asking("each", "ada"), runSaying("Done"), runOf({call("c", "cy")})},
               {"--answer", "approve", "--message", "More"});
        ScriptedServer server;
        if (change != "pause")
            server.add(asking("each", "ada"));
        server.add(runSaying("Finished"));
        server.add(change == "failure" ? refusal(500, "{}")
                                       : runOf({call("c", change == "call" ? "eve" : "cy")}));
        QStringList options = change.startsWith("--") ? QStringList{change} : QStringList();
        if (change == "--rules")
            options << write(
                "rules.json",
                R"({"sightglassRules":2,"rules":[{"effect":"deny","tool":"mail","arguments":"*"}]})");
        const CliResult result = test(server, options);
        QVERIFY2(result.output.contains(report), qPrintable(result.output + result.errors));
        QCOMPARE(result.exitCode, 1);
    }

    void givesAgainAllThatTheUserGave()
    {
        const auto replies = [] {
            return std::deque{runOf({call("c", "ada")}), runSaying("Sent"), runSaying("Seen")};
        };
        record(replies(), {"--input", R"({"locale":"da","plan":"free"})", "--tools",
                           write("tools.json", R"([{"name":"mail"}])"), "--answer",
                           Json("\"queued\"").serialize().c_str(), "--message", "Look", "--attach",
                           write("a.pdf", "%PDF-1.4")});
        const ScriptedServer server(replies());
        const CliResult result = test(server, {"--input", R"({"plan":"paid"})"});
        QCOMPARE(result.output, "PASS " + m_file + "\n\n1 of 1 passed.\n");
        QVERIFY(!test::readFile(m_file).contains(server.input(0)["threadId"].string().c_str()));
        const Json last = server.input(2);
        QCOMPARE(last["forwardedProps"].serialize(), R"({"locale":"da","plan":"paid"})");
        QCOMPARE(last["tools"].at(0)["name"].string(), "mail");
        QCOMPARE(last["messages"].at(2)["content"].string(), "\"queued\"");
        QCOMPARE(last["messages"].at(4)["content"].at(1)["source"]["value"].string(), "JVBERi0xLjQ=");
    }

    void givesAgainWhatAnAppGave()
    {
        const QString file =
            write("app.sightglass", tapHeaderLine("ag-ui")
                                        + tapped(1,
                                                 "{'threadId':'t','runId':'r','state':{'cart':1},'context':[{"
                                                 "'description':'page','value':'home'}],"
                                                 "'messages':[{'id':'s','role':'system','content':'Be "
                                                 "brief'},{'id':'u','role':'user','content':'Hi'}]}",
                                                 runSaying("Hello")));
        const ScriptedServer server({runSaying("Hello")});
        QCOMPARE(test(server, {"--keep-text"}, file).exitCode, 0);
        QCOMPARE(server.input(0)["state"].serialize(), R"({"cart":1})");
        QCOMPARE(server.input(0)["context"].at(0)["value"].string(), "home");
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "Be brief");
    }

    void pressesTheSameButtonOfASurfaceWithANewId()
    {
        const auto form = [](const QString &id, const QString &text = "Pay 5") {
            const Json operations =
                json(QString("[{'version':'v0.9','createSurface':{'surfaceId':'%1','catalogId':'c'}},"
                             "{'version':'v0.9','updateComponents':{'surfaceId':'%1','components':[{'id':'"
                             "root','component':'Text','text':'%2'}]}}]")
                         .arg(id, text));
            return runOf({Json::object({{"type", "ACTIVITY_SNAPSHOT"},
                                        {"messageId", "m"},
                                        {"activityType", "a2ui-surface"},
                                        {"content", Json::object({{"a2ui_operations", operations}})}})
                              .serialize()});
        };
        const QString press = saying("t", "r2", "Hi")
                                  .replace("'id':'r2'", "'id':'r1'")
                                  .insert(1, "'forwardedProps':{'a2uiAction':{'userAction':{'name':'go','"
                                             "surfaceId':'old','context':{'n':2}}}},");
        const QString file = write(
            "form.sightglass", recordingHeaderLine("ag-ui") + tapped(1, saying("t", "r1", "Hi"), form("old"))
                                   + recordingLine({1, 0, Entry::Edit{"old", "/name", "Ada", 1}})
                                   + tapped(2, press, runSaying("Booked")));
        const ScriptedServer server({form("new"), runSaying("Booked"), form("new", "Pay 500")});
        QCOMPARE(test(server, {}, file).exitCode, 0);
        QCOMPARE(server.input(1)["forwardedProps"]["a2uiAction"]["userAction"].serialize(),
                 R"({"name":"go","surfaceId":"new","context":{"n":2}})");
        QVERIFY(test(server, {}, file).output.contains("its button was not pressed"));
    }

    void allowsOnceWhatWasAllowedForGood()
    {
        using namespace acp;
        const auto calling = [](const QString &command) {
            return "toolCallId:'" + command + "',kind:'execute',title:'Run',rawInput:{command:'" + command
                 + "'}";
        };
        const auto running = [&](int id, const QString &command, bool asks) {
            const QStringList question{permission(id, calling(command)), hear + "; echo \"$line\" >>heard"};
            return QStringList{update("tool_call", calling(command))} + (asks ? question : QStringList())
                 + QStringList{update("tool_call_update", "toolCallId:'" + command + "',status:'completed'")};
        };
        const ShellAgent agent(opening() + running(7, "ls", true) + running(8, "pwd", false)
                               + QStringList{stopped(3)});
        const QStringList command{"--command", "sh agent.sh", "--cwd", agent.folder.path()};
        QCOMPARE(runCli(QStringList{"run", "--message", "Hi", "--answer", "\"ever\"", "--record", m_file}
                        + command)
                     .exitCode,
                 0);
        QCOMPARE(runCli({"test", m_file}).exitCode, 2);

        for (const QString second : {"pwd", "rm"}) {
            QVERIFY(QFile::remove(agent.folder.filePath("heard")));
            agent.follow(opening() + running(7, "ls", true) + running(8, second, true)
                         + QStringList{stopped(3)});
            QCOMPARE(runCli(QStringList{"test", m_file} + command).exitCode, second == "pwd" ? 0 : 1);
            const QByteArray heard = test::readFile(agent.folder.filePath("heard"));
            QCOMPARE(heard.count("\"yes\""), second == "pwd" ? 2 : 1);
            QVERIFY(!heard.contains("ever"));
        }
    }

    void ignoresProseInTheStateToo()
    {
        const auto answering = [](const QString &text, int count) {
            const Json state = json(
                QString("{'messages':[{'type':'ai','id':'$RUN','content':'%1'}],'answer':'%1','count':%2}")
                    .arg(text)
                    .arg(count));
            return runOf(
                {json("{'type':'TEXT_MESSAGE_CHUNK','messageId':'m','delta':'" + text + "'}").serialize(),
                 Json::object({{"type", "STATE_SNAPSHOT"}, {"snapshot", state}}).serialize()});
        };
        record({answering("It is cold", 1)});
        const ScriptedServer server({answering("It is chilly", 1), answering("It is cold", 2)});
        QCOMPARE(test(server).exitCode, 0);
        QVERIFY(test(server).output.contains("[-1-]{+2+}"));
    }

    void takesOneBranch()
    {
        const QString file =
            write("branches.sightglass", tapHeaderLine("ag-ui")
                                             + tapped(1, saying("t", "r1", "First"), runSaying("A"))
                                             + tapped(2, saying("t", "r2", "Second"), runSaying("B"), ""));
        const ScriptedServer server({runSaying("B"), runSaying("A")});
        QCOMPARE(test(server, {"--keep-text"}, file).exitCode, 0);
        QCOMPARE(test(server, {"--keep-text", "--run", "r1"}, file).exitCode, 0);
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "Second");
        QCOMPARE(server.input(1)["messages"].at(0)["content"].string(), "First");
    }

    void givesAPassRateInEachFormat()
    {
        record({runOf({call("c", "ada")})});
        const std::string hostile =
            jsonText("{'type':'RUN_ERROR','message':'<a> ]]> & \\u0000\\u001b \\ud83d \\uffff'}");
        ScriptedServer server;
        for (int count = 0; count < 3; ++count) {
            server.add(runOf({call("c", "ada")}));
            server.add({sse({hostile})});
        }
        const CliResult text = test(server, {"--repeat", "2"});
        QVERIFY(text.exitCode == 1 && text.output.contains("1 of 2 passed (50%)")
                && !text.output.contains('\x1b'));
        QCOMPARE(test(server, {"--repeat", "2", "--json"}).json()["results"].at(0)["passRate"].toDouble(),
                 0.5);
        const CliResult junit = test(server, {"--repeat", "2", "--format", "junit", "absent.sightglass"});
        QCOMPARE(outlineOf(junit.output),
                 "testsuites testsuite testcase testcase failure testsuite testcase error");
        QCOMPARE(junit.exitCode, 2);
    }

    void updatesOnlyWithARunThatEnded()
    {
        record({asking("each", "ada"), runOf({call("c", "cy")})}, {"--answer", "approve"});
        const QByteArray good = test::readFile(m_file);
        const ScriptedServer server({asking("each", "bob"), asking("each", "ada"), refusal(500, "{}"),
                                     asking("each", "ada"), runOf({call("c", "eve")}), asking("each", "ada"),
                                     runOf({call("c", "eve")})});
        for (int count = 0; count < 2; ++count) {
            QCOMPARE(test(server, {"--update"}).exitCode, 1);
            QCOMPARE(test::readFile(m_file), good);
        }
        const QString old = write("old.sightglass", good.toStdString());
        QCOMPARE(test(server, {"--update"}).exitCode, 0);
        QCOMPARE(test(server).exitCode, 0);

        const CliResult differing = runCli({"diff", old, m_file, "--format", "junit"});
        QCOMPARE(outlineOf(differing.output), "testsuites testsuite testcase failure");
        QVERIFY(differing.exitCode == 1 && differing.output.contains("[-cy-]{+eve+}"));
        QVERIFY(!runCli({"diff", old, old, "--format", "junit"}).output.contains("<failure"));
    }

    void updatesOneConversationOfATapAndKeepsTheRest()
    {
        const QString file = write(
            "tap.sightglass", tapHeaderLine("ag-ui") + tapped(1, saying("t1", "r", "One"), runSaying("A"))
                                  + tapped(2, saying("t2", "r", "Two"), runSaying("B")));
        const ScriptedServer server({runSaying("New"), runSaying("A"), runSaying("New")});
        QCOMPARE(test(server, {"--update"}, file + "#2").exitCode, 0);
        QVERIFY(test(server, {"--keep-text"}, file).output.endsWith("2 of 2 passed.\n"));
    }

    void sendsNoStandInForASecret()
    {
        const auto replies = [] {
            return std::deque{pauseWith({}, json("[{'id':'q','reason':'input','message':'Who?'}]")),
                              runSaying("In")};
        };
        const QStringList input{"--input", R"({"api_key":"sk-0123456789abcdef"})"};
        const QStringList answer{"--answer", R"({"password":"correct horse"})"};
        record(replies(), input + answer);
        const ScriptedServer server(replies());
        for (const QStringList &half : {input, answer}) {
            const CliResult result = test(server, half);
            QVERIFY2(result.exitCode == 2 && result.errors.contains("secret"), qPrintable(result.errors));
        }
        QVERIFY(server.requests().empty());
        QCOMPARE(test(server, input + answer).exitCode, 0);
        QCOMPARE(payloadsIn(server.input(1)).at(0)["password"].string(), "correct horse");
    }

    void refusesWhatItCannotHoldAgain_data()
    {
        QTest::addColumn<std::string>("content");
        QTest::addColumn<QString>("option");
        QTest::addColumn<QString>("cause");
        const auto file = [](const QString &request) {
            return tapHeaderLine("ag-ui") + tapped(1, request, runSaying("A"));
        };
        const std::string good = file(saying("t", "r", "Hi"));
        QTest::newRow("a capture without requests") << runSaying("A").body << "--all" << "no message";
        QTest::newRow("another tool's file") << runSaying("A").body << "--update" << "only .sightglass";
        QTest::newRow("masked content") << file(saying("xxxy", "r", "xxxxx xxy")) << "--all" << "masked";
        QTest::newRow("a variable") << file(
            saying("t", "r", "Hi").insert(1, "'forwardedProps':{'p':'${PATH}'},"))
                                    << "--all" << "environment variable";
        QTest::newRow("no repeat") << good << "--repeat=0" << "--repeat";
        QTest::newRow("a limit") << good << "--max-slower=much" << "percentage";
        QTest::newRow("two agents") << good << "--command=true" << "one --against";
        QTest::newRow("an unknown run") << good << "--run=r9" << "no run";
    }
    void refusesWhatItCannotHoldAgain()
    {
        QFETCH(std::string, content);
        QFETCH(QString, option);
        QFETCH(QString, cause);
        const ScriptedServer server;
        const CliResult result = test(server, {option}, write("given", content));
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
        QCOMPARE(result.exitCode, 2);
        QVERIFY(server.requests().empty());
    }
};

SIGHTGLASS_TEST(TestCommandTest)
#include "test_command_test.moc"
