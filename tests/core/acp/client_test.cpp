#include "core/protocols/discovery.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/program/cli.h"
#include "tests/support/stand_ins/acp_agent.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using namespace sightglass::test::acp;
using namespace std::chrono_literals;

namespace {

const QString removal = permission(0, "toolCallId:'c',kind:'execute',title:'rm a'");

struct Agent : ShellAgent {
    using ShellAgent::ShellAgent;

    CliResult run(const QStringList &options) const
    {
        return runCli(QStringList{"run", "--command", "sh agent.sh", "--cwd", folder.path(), "--message",
                                  "Hi", "--json"}
                      + options);
    }
};

struct Chat {
    explicit Chat(const QStringList &steps, std::chrono::milliseconds patience = defaultIdleTimeout)
        : agent(steps)
        , talk(workspace.newThread(agent.connection(patience)))
    {
        QObject::connect(talk.thread(), &ThreadSession::entryMade, &context, [this](const Entry &entry) {
            if (const auto *line = std::get_if<Entry::Sent>(&entry.content))
                sent.push_back(Json::parseOrAbsent(line->text));
            endedLinks += std::holds_alternative<Entry::End>(entry.content) ? 1 : 0;
        });
    }

    /// The method of each request, and the gist of each response.
    std::string told() const
    {
        std::string all;
        for (const Json &line : sent) {
            const Json &outcome = line["result"]["outcome"];
            all += (all.empty() ? "" : " ") + line["method"].string()
                 + std::string(line["error"]["code"].digits())
                 + outcome[outcome["optionId"].exists() ? "optionId" : "outcome"].string();
        }
        return all;
    }

    bool isAsked() const
    {
        return QTest::qWaitFor([this] { return talk->state() == ThreadSession::State::Waiting; });
    }

    Agent agent;
    Workspace workspace;
    Conversation talk;
    std::vector<Json> sent;
    int endedLinks = 0;
    QObject context;
};

} // namespace

class AcpClientTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsOneSessionAndRefusesUnknownRequests()
    {
        Chat chat(opening()
                  + QStringList{request(0, "cursor/ask_question", ""), hear, chunk("One"), stopped(3), hear,
                                chunk("Two"), stopped(4)});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(chat.told(), "initialize session/new session/prompt -32601 session/prompt");
        QCOMPARE(describe(chat.talk.rows()), "you: Hi | One | you: More | Two");
        QCOMPARE(chat.talk.problems() + chat.talk.lints(), "");
        const Json &offered = chat.sent[0]["params"]["clientCapabilities"];
        QVERIFY(offered.isObject() && !offered["fs"].exists() && !offered["terminal"].exists());
        QCOMPARE(chat.sent[1]["params"]["cwd"].string(), chat.agent.folder.path().toStdString());
    }

    void sendsFilesThatTheAgentTakes()
    {
        Chat chat(opening("agentCapabilities:{promptCapabilities:{image:true}}") + QStringList{stopped(3)});
        QCOMPARE(chat.talk.settle(chat.talk->send({"Hi", {{"a.pdf", "application/pdf", "%PDF"}}})),
                 "refused");
        QVERIFY(chat.talk->summary().run.error.find("a.pdf") != std::string::npos);
        QCOMPARE(chat.talk.settle(chat.talk->send({"See @agent.sh", {{"a.png", "image/png", "PNG"}}})),
                 "success");
        QCOMPARE(chat.sent.back()["params"]["prompt"].serialize(),
                 jsonText("[{type:'text',text:'See @agent.sh'},{type:'resource_link',uri:'file://"
                          + chat.agent.folder.filePath("agent.sh")
                          + "',name:'agent.sh'},{type:'image',data:'UE5H',mimeType:'image/png'}]"));
    }

    void answersByKind_data()
    {
        QTest::addColumn<Answer::Kind>("kind");
        QTest::addColumn<QString>("option");
        QTest::newRow("approve") << Answer::Kind::Approve << "yes";
        QTest::newRow("reject") << Answer::Kind::Reject << "no";
        QTest::newRow("always") << Answer::Kind::Respond << "ever";
    }
    void answersByKind()
    {
        QFETCH(Answer::Kind, kind);
        QFETCH(QString, option);
        Chat chat(opening() + QStringList{removal, hear, stopped(3)});
        QVERIFY(chat.talk->send({"Hi"}) && chat.isAsked());
        QCOMPARE(chat.talk.answer(kind, "ever"), "success");
        QCOMPARE(chat.told(), "initialize session/new session/prompt " + option.toStdString());
    }

    void writesNoAnswerThatIsStoppedWhileItIsSaved()
    {
        Chat chat(opening() + QStringList{removal, hear, hear, stopped(3, "cancelled")});
        QVERIFY(chat.talk->send({"Hi"}) && chat.isAsked());
        chat.talk->setBlocked(true);
        QVERIFY(chat.talk->answer({"permission-0", Answer::Kind::Approve}));
        chat.talk->stop();
        chat.talk->setBlocked(false);
        QCOMPARE(chat.talk.settle(), "cancelled");
        QCOMPARE(chat.told(), "initialize session/new session/prompt session/cancel cancelled");
    }

    void takesDecidingAndRestingForNoSilence()
    {
        Chat chat(opening() + QStringList{removal, hear, stopped(3), hear}, 400ms);
        const auto outlastsThePatience = [&] {
            return !QTest::qWaitFor([&] { return chat.endedLinks > 0; }, 600);
        };
        QVERIFY(chat.talk->send({"Hi"}) && chat.isAsked() && outlastsThePatience());
        QCOMPARE(chat.talk.answer(Answer::Kind::Approve), "success");
        QVERIFY(outlastsThePatience());
        QCOMPARE(chat.talk.say("More"), "truncated");
        QCOMPARE(chat.talk->summary().run.error, "The agent sent nothing for 0.4 s, so it was ended.");
    }

    void timesOutOnASessionThatWasAskedForBeforeTheMessage()
    {
        Chat chat(greeting(), 400ms);
        chat.talk->wake();
        QTRY_VERIFY(chat.sent.size() == 2 && !chat.talk->isBusy());
        QCOMPARE(chat.talk.say("Hi"), "refused");
    }

    void endsAnAgentThatIgnoresACancel()
    {
        Chat chat(opening() + QStringList{chunk("A")});
        QVERIFY(chat.talk->send({"Hi"}));
        QTRY_COMPARE(chat.talk.lastText(), "A");
        chat.talk->stop();
        chat.talk.settle();
        QVERIFY(chat.talk->summary().run.stoppedByUser);
        QCOMPARE(chat.endedLinks, 2);
    }

    void explainsAFailure_data()
    {
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("error");
        QTest::newRow("an early exit")
            << QStringList{"printf '\\033[31mUnknown option\\033[0m\\n    at main (a.js)\\n' >&2", "exit 3"}
            << "refused"
            << "sh exited with code 3. It had not answered the handshake: check that the command starts it "
               "in "
               "ACP mode.\nIts standard error ends:\nUnknown option";
        QTest::newRow("plain text, and no handshake")
            << QStringList{"printf 'Your name? '"} << "refused"
            << "The program has not answered the handshake within 1 s: check that the command starts it in "
               "ACP "
               "mode.\nIn place of JSON-RPC, it printed:\nYour name?";
        QTest::newRow("a flood of text")
            << QStringList{"head -c 1100000 /dev/zero | tr '\\0' ' '"} << "refused"
            << "The program has printed more than 1 MiB, and no handshake: check that the command starts it "
               "in ACP mode.";
        QTest::newRow("another version") << QStringList{hear, result(1, "protocolVersion:2")} << "refused"
                                         << "The agent speaks version 2 of ACP, and Sightglass version 1.";
        QTest::newRow("no session") << greeting() + QStringList{hear, failure(2, -32603, "message:'No disk'")}
                                    << "refused" << "The agent could not begin a session. No disk";
        QTest::newRow("a sign-in that only a terminal can do")
            << greeting("authMethods:[{id:'tty',name:'Shell',type:'terminal',description:'Run it'}]")
                   + QStringList{hear, failure(2, -32000, "message:'No key.'")}
            << "refused" << "The agent needs you to sign in. No key.\n\n- Shell (`tty`): Run it";
        QTest::newRow("an exit while it asks")
            << opening() + QStringList{removal, "echo Out of memory >&2", "exit 1"} << "truncated"
            << "sh exited with code 1.\nIts standard error ends:\nOut of memory";
    }
    void explainsAFailure()
    {
        QFETCH(QStringList, steps);
        Chat chat(steps, 1s);
        QTEST(QString::fromStdString(chat.talk.say("Hi")), "outcome");
        QTEST(QString::fromStdString(chat.talk->summary().run.error), "error");
        QVERIFY(chat.talk->summary().questions.empty());
    }

    void triesAgainOnceTheCommandIsMended()
    {
        Chat chat(opening() + QStringList{chunk("A"), stopped(3)});
        Connection missing = chat.agent.connection();
        missing.command->words = QStringList{"./no-such-agent"};
        chat.talk->setConnection(missing);
        QCOMPARE(chat.talk.say("Hi"), "refused");
        QVERIFY(chat.talk->summary().run.error.starts_with("./no-such-agent could not be started"));
        chat.talk->setConnection(chat.agent.connection());
        QCOMPARE(chat.talk.retry(), "success");
        QCOMPARE(describe(chat.talk.rowsOf<TextRow>()), "you: Hi | A");
    }

    void signsInByTheAgentsMethods_data()
    {
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QString>("told");
        const auto refusal = [](int id) { return failure(id, -32000, "message:'No key'"); };
        QTest::newRow("for the session")
            << greeting(signInMethods) + QStringList{hear,      refusal(2), hear,
                                                     result(3), hear,       result(4, "sessionId:'s'"),
                                                     hear,      stopped(5)}
            << "initialize session/new authenticate session/new session/prompt";
        QTest::newRow("for the prompt")
            << opening(signInMethods) + QStringList{refusal(3), hear, result(4), hear, stopped(5)}
            << "initialize session/new session/prompt authenticate session/prompt";
    }
    void signsInByTheAgentsMethods()
    {
        QFETCH(QStringList, steps);
        Chat chat(steps);
        QVERIFY(chat.talk->send({"Hi"}) && chat.isAsked());
        QCOMPARE(chat.talk.answer(Answer::Kind::Respond, "tty"), "The answer must be one of \"key\".");
        QCOMPARE(chat.talk.answer(Answer::Kind::Respond, "key"), "success");
        QTEST(QString::fromStdString(chat.told()), "told");
        QCOMPARE(describe(chat.talk.rowsOf<TextRow>()), "you: Hi");
    }

    void goesOnAfterTheAgentHasEnded_data()
    {
        QTest::addColumn<QStringList>("steps");
        QTest::addColumn<QString>("method");
        QTest::newRow("resume") << greeting(
                                       "agentCapabilities:{loadSession:true,sessionCapabilities:{resume:{}}}")
                                       + QStringList{hear, result(2)}
                                << "session/resume";
        QTest::newRow("load") << greeting("agentCapabilities:{loadSession:true}")
                                     + QStringList{hear, chunk("Hi", "user_message"), chunk("One"), result(2)}
                              << "session/load";
    }
    void goesOnAfterTheAgentHasEnded()
    {
        QFETCH(QStringList, steps);
        QFETCH(QString, method);
        Chat chat(opening() + QStringList{chunk("One"), stopped(3), "exit"});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QTRY_VERIFY(chat.endedLinks == 2 && !chat.talk->isBusy());
        chat.agent.follow(steps + QStringList{hear, chunk("Two"), stopped(3)});
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(chat.sent.at(4)["method"].string(), method.toStdString());
        QCOMPARE(describe(chat.talk.rows()), "you: Hi | One | you: More | Two");
    }

    void tellsOfALostSessionBeforeItBeginsAnother()
    {
        Chat chat(opening() + QStringList{stopped(3), "exit"});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QTRY_VERIFY(chat.endedLinks == 2 && !chat.talk->isBusy());
        chat.agent.follow(greeting() + QStringList{hear, result(2, "sessionId:'t'"), hear, stopped(3)});
        QCOMPARE(chat.talk.say("More"), "refused");
        QCOMPARE(chat.talk.retry(), "success");
        QCOMPARE(chat.talk->summary().threadId, "t");
    }

    void setsAModeBeforeThePromptThatFollowsIt()
    {
        Chat chat(opening() + QStringList{result(3), hear, stopped(4)});
        QVERIFY(chat.talk->choose("mode", "yolo"));
        QTRY_VERIFY(!chat.talk->isBusy());
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.told(), "initialize session/new session/set_mode session/prompt");
        QCOMPARE(chat.sent.at(2)["params"].serialize(), jsonText("{modeId:'yolo',sessionId:'s'}"));
        QCOMPARE(chat.talk->summary().run.number, 1U);
    }

    void listsAndOpensTheAgentsConversations()
    {
        const QString offers = "agentCapabilities:{loadSession:true,sessionCapabilities:{list:{}}}";
        Chat chat(greeting(offers)
                  + QStringList{hear, result(2, "sessions:[{sessionId:'a'}],nextCursor:'n'"), hear,
                                result(3, "sessions:[{sessionId:'s',title:'Tests'}]")});
        std::optional<Result<ServerThreadPage>> page;
        listServerThreads(chat.agent.connection(), {.offset = 1}, this,
                          [&](const auto &found) { page = found; });
        QTRY_VERIFY(page);
        QVERIFY(*page && !(*page)->nextOffset);
        QCOMPARE((*page)->threads.size(), 1);
        QCOMPARE((*page)->threads[0].title, "Tests");

        chat.agent.follow(greeting(offers)
                          + QStringList{hear, chunk("Hi", "user_message"), chunk("One"),
                                        chunk("Yo", "user_message"), result(2), hear, chunk("Two"),
                                        stopped(3)});
        QCOMPARE(chat.talk.settle(chat.talk->loadFromServer((*page)->threads[0].id)), "success");
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(describe(chat.talk.rows()), "you: Hi | One | you: Yo | you: More | Two");
    }

    void cancelsOnTheCommandLineWithoutAnAnswer()
    {
        const Agent agent(
            opening() + QStringList{removal, hear, hear, "echo \"$line\" >answer", stopped(3, "cancelled")});
        const CliResult ran = agent.run({});
        QCOMPARE(ran.exitCode, 0);
        QCOMPARE(ran.json()["outcome"].string(), "interrupt");
        QCOMPARE(ran.json()["interrupts"].at(0)["toolCallId"].string(), "c");
        QVERIFY(readFile(agent.folder.filePath("answer")).contains("cancelled"));
    }

    void failsOnTheCommandLineWithoutASignIn()
    {
        const Agent agent(greeting(signInMethods)
                          + QStringList{hear, failure(2, -32000, "message:'No key'")});
        for (const QStringList &options : {QStringList(), QStringList{"--answer", "approve"}}) {
            const CliResult ran = agent.run(options);
            QVERIFY(ran.exitCode > 0);
            QCOMPARE(ran.json()["outcome"].string(), "refused");
            QVERIFY2(ran.errors.contains("sign in. No key"), qPrintable(ran.errors));
        }
    }
};

SIGHTGLASS_TEST(AcpClientTest)
#include "client_test.moc"
