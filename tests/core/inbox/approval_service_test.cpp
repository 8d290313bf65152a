#include "core/store/database.h"
#include "core/threads/answer_ledger.h"
#include "tests/core/inbox/office.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const test::Reply silence{.then = test::Reply::Then::HangUp, .status = 0};

/// A run that pauses on a call to `read`.
test::Reply runCalling(const QString &arguments, const QString &more = {})
{
    const std::string id = QUuid::createUuid().toString(QUuid::Id128).toStdString();
    const auto event = [&](const QString &members) {
        return jsonText(QString("{toolCallId:'%1',%2}").arg(id.c_str(), members));
    };
    return runOf({event("type:'TOOL_CALL_START',toolCallName:'read'"),
                  event("type:'TOOL_CALL_ARGS',delta:'" + arguments + "'"), event("type:'TOOL_CALL_END'")},
                 R"({"type":"interrupt","interrupts":[)" + event("id:'a',reason:'tool_call'" + more) + "]}");
}

size_t answersAt(const ScriptedServer &server)
{
    return std::ranges::count_if(server.requests(), [](const Entry::Request &request) {
        return request.body->find("\"resume\"") != std::string::npos;
    });
}

/// Lists its one thread as idle, as a LangGraph server does after a pause on the v3 stream.
struct ThreadServer {
    ThreadServer()
    {
        QObject::connect(&server, &LoopbackServer::requestReceived, &server, [this](HttpExchange *exchange) {
            const std::string &path = exchange->request().url;
            stateReads += path.ends_with("/state");
            searches += path.ends_with("/search");
            const QString listed =
                QString("[{thread_id:'t',status:'idle',updated_at:'%1',metadata:{graph_id:'g'}}]")
                    .arg(version);
            const QString state = "{values:{messages:[{type:'human',id:'m',content:'Hi'}]},checkpoint:{"
                                  "checkpoint_id:'c'},tasks:["
                                + tasks + "]}";
            exchange->begin(200, {{"content-type", "application/json"}});
            exchange->write(jsonText(path.ends_with("/search")  ? listed
                                     : path.ends_with("/state") ? state
                                                                : "[]"));
            exchange->end();
        });
    }

    LoopbackServer server;
    QString tasks = "{interrupts:[{id:'a',value:'Go on?'}]}";
    QString version = "1";
    int stateReads = 0;
    int searches = 0;
};

} // namespace

class ApprovalServiceTest : public QObject
{
    Q_OBJECT

private slots:
    void aStoreOfVersion2Opens()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(dataPath("store/version2.db"), folder.filePath(Store::fileName)));
        Office office(folder.path());
        QCOMPARE(office.workspace.store().trouble(), "");
        QCOMPARE(office.approvals.rules().at(0).tool, "deploy_fix");
        QVERIFY(!office.approvals.rules().at(0).coversOtherClients);
        QVERIFY(office.approvals.rules().at(0).savedAt > 0);
        QCOMPARE(office.results(), "done");
        QCOMPARE(office.log().at(0).person, "dev");
        QVERIFY(office.waiting());
        QCOMPARE(office.approvals.queue().find(office.waiting())->questions.at(0).actions.at(0).name,
                 "send_email");

        const ThreadSession *demo = office.workspace.openThread(1);
        const ThreadSession *paused = office.workspace.openThread(2);
        office.settle();
        QVERIFY(demo->rows().back().text.read().starts_with("The fix is live"));
        QCOMPARE(paused->status(), ThreadStatus::NeedsApproval);
    }

    void sendsOnceAndSaysWhatBecameOfIt_data()
    {
        QTest::addColumn<test::Reply>("reply");
        QTest::addColumn<QString>("result");
        QTest::newRow("turned away") << refusal(401, "{}") << "not-sent";
        QTest::newRow("a server error") << refusal(502, "{}") << "unknown";
        QTest::newRow("dropped without a word") << silence << "unknown";
        QTest::newRow("dropped in the run") << unfinishedRun("On it", test::Reply::Then::HangUp) << "unknown";
        QTest::newRow("the run fails")
            << test::Reply{sse({jsonText("{type:'RUN_STARTED',threadId:'$THREAD',runId:'$RUN'}"),
                                jsonText("{type:'RUN_ERROR',message:'Boom'}")})}
            << "failed";
    }

    void sendsOnceAndSaysWhatBecameOfIt()
    {
        QFETCH(test::Reply, reply);
        QFETCH(QString, result);
        const ScriptedServer server({runAsking({"a"}), reply, runSaying("Done")});
        Office office;
        ThreadSession *chat = office.ask(server.url());
        const ApprovalId id = office.waiting();
        QVERIFY(office.approvals.decide(id, approval));
        QVERIFY(!office.approvals.decide(id, approval));
        QVERIFY(!chat->answer(approval[0]));
        QCOMPARE(office.results(), result.toStdString());
        QCOMPARE(answersAt(server), 1U);
        QCOMPARE(office.waiting(), id);

        QVERIFY(chat->retry());
        QCOMPARE(office.results(), result.toStdString() + " done");
        QCOMPARE(answersAt(server), 2U);
        QVERIFY(office.approvals.queue().all().empty());
    }

    void knowsThatNothingLeftWhenNothingListens()
    {
        auto server = std::make_unique<ScriptedServer>(std::deque{runAsking({"a"})});
        Office office;
        office.ask(server->url());
        server.reset();
        QVERIFY(office.approvals.decide(office.waiting(), approval));
        QCOMPARE(office.results(), "not-sent");
        QCOMPARE(office.approvals.queue().find(office.waiting())->answers.size(), 1U);
    }

    void outlivesACrash_data()
    {
        QTest::addColumn<QString>("stage");
        QTest::addColumn<test::Reply>("reply");
        QTest::addColumn<QString>("results");
        QTest::addColumn<int>("arrived");
        const test::Reply done = runSaying("Done");
        QTest::newRow("before the decision") << "none" << done << "" << 0;
        QTest::newRow("saved, before it leaves") << "sending" << done << "unknown" << 0;
        QTest::newRow("while the server has it")
            << "" << test::Reply{.then = test::Reply::Then::Hold, .status = 0} << "unknown" << 1;
        QTest::newRow("during the run")
            << "accepted" << unfinishedRun("On it", test::Reply::Then::Hold) << "unknown" << 1;
        QTest::newRow("after the run") << "done" << done << "done" << 1;
    }

    void outlivesACrash()
    {
#if __has_feature(thread_sanitizer)
        QSKIP("ThreadSanitizer does not survive the way that QProcess starts a program.");
#endif
        QFETCH(QString, stage);
        QFETCH(test::Reply, reply);
        QFETCH(QString, results);
        QFETCH(int, arrived);
        const ScriptedServer server({runAsking({"a"}), reply, runSaying("Done")});
        const QTemporaryDir folder;
        QProcess victim;
        victim.start(VICTIM_PROGRAM, {folder.path(), server.url().toString(), stage});
        if (stage.isEmpty()) {
            QTRY_VERIFY_WITH_TIMEOUT(server.held(), patience);
            victim.kill();
        }
        QTRY_COMPARE_WITH_TIMEOUT(victim.state(), QProcess::NotRunning, patience);

        Office office(folder.path());
        office.workspace.openThread(office.workspace.threadIndex().records().keys().first());
        QCOMPARE(office.results(), results.toStdString());
        QCOMPARE(answersAt(server), size_t(arrived));
        QCOMPARE(office.waiting() == 0, stage == "done");
        if (stage == "done")
            return;
        QVERIFY(office.approvals.decide(office.waiting(), approval));
        QCOMPARE(office.results(), (results + " done").trimmed().toStdString());
        QCOMPARE(answersAt(server), size_t(arrived) + 1);
    }

    void sendsNothingThatCannotBeSaved()
    {
        const ScriptedServer server({runAsking({"a"}), runSaying("Done")});
        const QTemporaryDir folder;
        Office office(folder.path());
        office.ask(server.url());
        Database intruder(folder.filePath(Store::fileName));
        intruder.run("BEGIN IMMEDIATE");
        QVERIFY(intruder.takeFailure());
        QVERIFY(office.approvals.decide(office.waiting(), approval));
        QTRY_VERIFY_WITH_TIMEOUT(office.waiting(), patience);
        intruder.run("ROLLBACK");
        QCOMPARE(office.results(), "not-sent");
        QCOMPARE(answersAt(server), 0U);
    }

    void decidesInAClosedThreadAndLogsPastItsEnd()
    {
        const ScriptedServer server({runCalling("{`path`:`=Ünï*`}"), runSaying("Done")});
        const QTemporaryDir folder;
        const ThreadKey key = Office(folder.path()).ask(server.url())->key();
        Office office(folder.path());
        QVERIFY(office.workspace.threads().isEmpty());
        QVERIFY(office.approvals.decide(office.waiting(), {{"a", Answer::Kind::Reject, "@no"}}));
        QCOMPARE(office.results(), "done");
        QVERIFY(office.workspace.threads().isEmpty());
        office.workspace.deleteThread(key);

        QCOMPARE(office.log({"rejected üNÏ*"}).size(), 1U);
        QCOMPARE(office.log({"ü*ï"}).size(), 0U);
        QCOMPARE(office.log({"", "another connection"}).size(), 0U);
        QVERIFY(office.log().at(0).response == server.input(1)["resume"].at(0)["payload"]);
        QCOMPARE(office.approvals.threadOf(office.log().at(0)), 0);
        for (const LogFormat format : {LogFormat::Csv, LogFormat::JsonLines}) {
            QFile file(folder.filePath("log"));
            exportLog(office.workspace.store(), {}, file.fileName(), format, this,
                      [](auto count) { QCOMPARE(*count, 1); });
            office.settle();
            QVERIFY(file.open(QIODevice::ReadOnly));
            QVERIFY(file.readAll().contains(format == LogFormat::Csv ? ",\"'@no\"," : "\"reason\":\"@no\""));
        }
    }

    void anExpiredRequestCanOnlyBeDismissed()
    {
        const ScriptedServer server(
            {runCalling("{}", ",expiresAt:'2001-01-01T00:00:00Z'"), runSaying("Done")});
        Office office;
        office.approvals.setRules({{.tool = "read"}});
        office.ask(server.url());
        QVERIFY(!office.approvals.decide(office.waiting(), approval));
        QVERIFY(office.approvals.decide(office.waiting(), {{"a", Answer::Kind::Dismiss}}));
        QCOMPARE(office.results(), "done");
    }

    void rulesStopAtALoop()
    {
        ScriptedServer server;
        for (int run = 0; run < LoopGuard::mostRepeats + 2; ++run)
            server.add(runCalling("{}"));
        Office office;
        office.approvals.setRules({{.tool = "read"}});
        const QSignalSpy asked(&office.approvals, &ApprovalService::asked);
        office.ask(server.url());
        QTRY_COMPARE_WITH_TIMEOUT(asked.size(), 1, patience);
        QCOMPARE(answersAt(server), size_t(LoopGuard::mostRepeats));
        QCOMPARE(office.log().at(0).rule, "Allow read");
        QCOMPARE(office.log().at(0).person, "");
    }

    void rulesLeaveAloneWhatIsIncompleteReplayedOrInDoubt()
    {
        const ScriptedServer server({runCalling("{}"), runCalling("{`path`:"), runCalling("{}"), silence});
        const QTemporaryDir folder;
        const ThreadKey earlier = Office(folder.path()).ask(server.url())->key();
        Office office(folder.path());
        office.approvals.setRules({{.tool = "read"}});
        office.workspace.openThread(earlier);
        office.ask(server.url());
        QCOMPARE(office.results(), "");
        office.ask(server.url());
        QCOMPARE(office.results(), "unknown");
        QCOMPARE(answersAt(server), 1U);
        QCOMPARE(office.approvals.queue().all().size(), 3U);
    }

    void aDenialHoldsOnEveryPathUntilItIsOverruled_data()
    {
        QTest::addColumn<bool>("inChat");
        QTest::newRow("the chat") << true;
        QTest::newRow("the queue") << false;
    }

    void aDenialHoldsOnEveryPathUntilItIsOverruled()
    {
        QFETCH(bool, inChat);
        const ScriptedServer server({runCalling("{}"), runSaying("Done")});
        Office office;
        ThreadSession *chat = office.ask(server.url());
        const QSignalSpy changed(chat->ledger(), &AnswerLedger::rulingsChanged);
        office.approvals.setRules({{.effect = ApprovalRule::Effect::Deny, .tool = "read"}});
        QCOMPARE(changed.size(), 1);
        const std::vector<Denial> denials{{"a", 0, "Deny read"}};
        QVERIFY(chat->ledger()->denials() == denials);
        QVERIFY(office.approvals.denials(office.waiting()) == denials);
        const auto approve = [&] {
            return inChat ? chat->answer(approval[0]) : office.approvals.decide(office.waiting(), approval);
        };
        QVERIFY(!approve());
        QCOMPARE(office.results(), "");
        QCOMPARE(answersAt(server), 0U);

        inChat ? chat->ledger()->overrule(denials[0])
               : office.approvals.overrule(office.waiting(), denials[0]);
        QVERIFY(approve());
        QCOMPARE(office.results(), "done");
        QCOMPARE(office.log({"overruled"}).at(0).overruledRule, "Deny read");
        QCOMPARE(chat->ledger()->ruleMarks().begin()->second.overruled.at(0), "Deny read");
    }

    void theChatLearnsWhichRequestARuleDecided()
    {
        const ScriptedServer server({runCalling("{`n`:1}"), runCalling("{`n`:2}"), runSaying("Done")});
        const QTemporaryDir folder;
        const auto verify = [](const ThreadSession &chat) {
            const auto &marks = chat.ledger()->ruleMarks();
            QCOMPARE(marks.size(), 1U);
            QCOMPARE(marks.begin()->first, std::ranges::find_if(chat.rows(), &Row::as<ApprovalRow>)->id);
            QCOMPARE(marks.begin()->second.decidedBy.at(0), "Allow read {\"n\":1}");
        };
        ThreadKey key = 0;
        {
            Office office(folder.path());
            office.approvals.setRules({{.tool = "read", .arguments = json("{n:1}")}});
            const ThreadSession *chat = office.ask(server.url());
            QVERIFY(office.approvals.decide(office.waiting(), approval));
            QCOMPARE(office.results(), "done done");
            verify(*chat);
            key = chat->key();
        }
        Office office(folder.path());
        const ThreadSession *chat = office.workspace.openThread(key);
        office.settle();
        verify(*chat);
    }

    void keepsBothValuesOfADoubledKeyForAPerson_data()
    {
        QTest::addColumn<test::Reply>("reply");
        QTest::newRow("in the call") << runCalling("{`p`:1,`p`:2}");
        QTest::newRow("in the interrupt")
            << test::Reply{sse({jsonText("{type:'RUN_STARTED',threadId:'$THREAD',runId:'$RUN'}"),
                                jsonText("{type:'RUN_FINISHED',threadId:'$THREAD',runId:'$RUN',outcome:{type:"
                                         "'interrupt',interrupts:[{"
                                         "id:'a',reason:'review',metadata:{raw:{actionRequests:[{name:'read',"
                                         "args:{p:1,p:2}}]}}}]}}")})};
    }

    void keepsBothValuesOfADoubledKeyForAPerson()
    {
        QFETCH(test::Reply, reply);
        const ScriptedServer server({reply, runSaying("Done")});
        const QTemporaryDir folder;
        {
            Office office(folder.path());
            office.approvals.setRules({{.tool = "read"}});
            office.ask(server.url());
        }
        Office office(folder.path());
        QVERIFY(office.approvals.decide(office.waiting(), approval));
        QCOMPARE(office.results(), "done");
        QCOMPARE(office.log().at(0).asked.string(), jsonText("{p:1,p:2}"));
    }

    void logsTheAccountWhateverTheEnvironmentSays()
    {
        qputenv("USER", "someone else");
        const ScriptedServer server({runAsking({"a"}), runSaying("Done")});
        Office office;
        office.ask(server.url());
        QVERIFY(office.approvals.decide(office.waiting(), approval));
        const QTemporaryDir mine;
        QCOMPARE(office.log().at(0).person, QFileInfo(mine.path()).owner().toStdString());
    }

    void decidesForOtherClientsOnlyIfItSaysSo_data()
    {
        QTest::addColumn<bool>("coversThem");
        QTest::addColumn<QString>("askedAt");
        QTest::addColumn<bool>("isStored");
        QTest::addColumn<QString>("note");
        for (const bool isStored : {false, true}) {
            const char *thread = isStored ? "stored" : "on the server";
            QTest::addRow("narrow, %s", thread)
                << false << "2999-01-01T00:00:00Z" << isStored << "not started here";
            QTest::addRow("older, %s", thread) << true << "2001-01-01T00:00:00Z" << isStored << "older than";
            QTest::addRow("covered, %s", thread) << true << "2999-01-01T00:00:00Z" << isStored << "";
        }
    }

    void decidesForOtherClientsOnlyIfItSaysSo()
    {
        using namespace std::chrono_literals;
        QFETCH(bool, coversThem);
        QFETCH(QString, askedAt);
        QFETCH(bool, isStored);
        QFETCH(QString, note);
        ThreadServer remote;
        remote.tasks.clear();
        Office office;
        const auto connection = office.workspace.connections().save(
            {.name = "g", .url = *remote.server.listen(), .protocol = "langgraph", .agent = "g"});
        if (isStored)
            QVERIFY(office.workspace.newThread(connection)->loadFromServer("t"));
        office.approvals.setRules({{.tool = "read", .coversOtherClients = coversThem}});
        office.settle();
        remote.tasks = "{interrupts:[{id:'a',value:{actionRequests:[{name:'read',args:{}}]}}]}";
        remote.version = askedAt;
        const QSignalSpy asked(&office.approvals, &ApprovalService::asked);
        office.approvals.startWatching({1ms, 4ms, 4ms});
        QTRY_VERIFY_WITH_TIMEOUT(!asked.isEmpty() || office.approvals.queue().decisionCount() > 0, patience);
        QCOMPARE(office.approvals.queue().decisionCount(), note.isEmpty() ? 1 : 0);
        if (!note.isEmpty())
            QVERIFY(QString::fromStdString(office.approvals.queue().find(office.waiting())->ruleNote)
                        .contains(note));
    }

    void importedRulesStartSwitchedOff()
    {
        const QTemporaryDir folder;
        Office mine;
        mine.approvals.setRules({{.tool = "read"}});
        QVERIFY(mine.approvals.exportRules(folder.filePath("rules.json")));
        QCOMPARE(*mine.approvals.importRules(folder.filePath("rules.json")), 0U);
        QCOMPARE(*Office(folder.path()).approvals.importRules(folder.filePath("rules.json")), 1U);
        QVERIFY(!Office(folder.path()).approvals.rules().at(0).isEnabled);
    }

    void watchesTheThreadsOfOtherClients_data()
    {
        QTest::addColumn<bool>("decides");
        QTest::newRow("the watcher notices") << false;
        QTest::newRow("the last look before sending notices") << true;
    }

    void watchesTheThreadsOfOtherClients()
    {
        using namespace std::chrono_literals;
        QFETCH(bool, decides);
        ThreadServer remote;
        Office office;
        office.workspace.connections().save(
            {.name = "g", .url = *remote.server.listen(), .protocol = "langgraph", .agent = "g"});
        office.approvals.startWatching({1ms, 4ms, 4ms});
        QTRY_VERIFY_WITH_TIMEOUT(remote.searches > 8, patience);
        QCOMPARE(remote.stateReads, 1);
        QCOMPARE(office.approvals.queue().find(office.waiting())->threadTitle, "Hi");
        QVERIFY(office.workspace.threadIndex().records().isEmpty());

        remote.tasks.clear();
        if (decides)
            QVERIFY(office.approvals.decide(office.waiting(), approval));
        else
            remote.version = "2";
        QTRY_VERIFY_WITH_TIMEOUT(office.approvals.queue().all().empty(), patience);
        QCOMPARE(office.results(), decides ? "not-sent" : "elsewhere");
        QVERIFY(office.log().at(0).detail.find("Someone else") != std::string::npos);
    }
};

SIGHTGLASS_TEST(ApprovalServiceTest)
#include "approval_service_test.moc"
