#include "core/store/database.h"
#include "tests/core/inbox/office.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// A run that asks whether it may call `read`, and stays open.
test::Reply runAskingWithin()
{
    test::Reply reply = unfinishedRun("One moment", test::Reply::Then::Hold);
    reply.body +=
        sse({jsonText("{type:'TOOL_CALL_CHUNK',toolCallId:'c',toolCallName:'read',delta:'{`path`:`a`}'}"),
             jsonText("{type:'CUSTOM',name:'sightglass.questionAsked',value:{id:'a',toolCallId:'c',options:["
                      "{id:'later',label:'Later'},{id:'yes',label:'Yes',kind:'approve'},"
                      "{id:'no',label:'No',kind:'reject'}]}}")});
    return reply;
}

} // namespace

class QuestionWithinRunTest : public QObject
{
    Q_OBJECT

private slots:
    void answersWithinARun_data()
    {
        QTest::addColumn<Answer>("answer");
        QTest::addColumn<QString>("option");
        QTest::newRow("approve") << Answer{"a", Answer::Kind::Approve} << "yes";
        QTest::newRow("reject") << Answer{"a", Answer::Kind::Reject} << "no";
        QTest::newRow("another option") << Answer{"a", Answer::Kind::Respond, "later"} << "later";
    }

    void answersWithinARun()
    {
        QFETCH(Answer, answer);
        const ScriptedServer server({runAskingWithin(), {}});
        Office office;
        ThreadSession *chat = office.start(server.url());
        QTRY_VERIFY(office.waiting());
        QCOMPARE(chat->status(), ThreadStatus::NeedsApproval);
        QVERIFY(!chat->answer({"a", Answer::Kind::Respond, "never"}));
        QVERIFY(office.approvals.decide(office.waiting(), {answer}));
        QTRY_VERIFY(office.approvals.queue().all().empty());
        QVERIFY(!chat->answer(answer));
        QCOMPARE(chat->status(), ThreadStatus::Running);
        QCOMPARE(server.requests().at(1).url, "/agent/reply");
        QTEST(QString::fromStdString(server.input(1)["answer"]["id"].string()), "option");

        chat->stop();
        QCOMPARE(office.results(), "done");
        QCOMPARE(office.log().at(0).tool, "read");
        QCOMPARE(server.requests().size(), 2U);
    }

    void aRuleAnswersWithinARun()
    {
        const ScriptedServer server({runAskingWithin(), {}});
        Office office;
        office.approvals.setRules({{.effect = ApprovalRule::Effect::Deny, .tool = "read"}});
        ThreadSession *chat = office.start(server.url());
        QTRY_COMPARE(server.input(1)["answer"]["id"].string(), "no");
        QTRY_VERIFY(office.approvals.queue().all().empty());
        chat->stop();
        QCOMPARE(office.results(), "done");
        QVERIFY(office.log().at(0).rule.starts_with("Deny read"));
    }

    void aReplyThatIsTurnedAwayCanBeGivenAgain()
    {
        const ScriptedServer server({runAskingWithin(), refusal(401, "{}"), {}});
        Office office;
        ThreadSession *chat = office.start(server.url());
        for (size_t requests = 2; requests <= 3; ++requests) {
            QTRY_VERIFY(office.waiting());
            QVERIFY(office.approvals.decide(office.waiting(), approval));
            QTRY_COMPARE(server.requests().size(), requests);
        }
        QTRY_VERIFY(office.approvals.queue().all().empty());
        chat->stop();
        QCOMPARE(office.results(), "not-sent done");
    }

    void noReplyLeavesBeforeItsDecisionIsStored()
    {
        const ScriptedServer server({runAskingWithin(), {}});
        const QTemporaryDir folder;
        Office office(folder.path());
        ThreadSession *chat = office.start(server.url());
        QTRY_VERIFY(office.waiting());
        bool isStored = false;
        office.workspace.store().commit(this, [&] { isStored = true; });
        QTRY_VERIFY(isStored);
        Database intruder(folder.filePath(Store::fileName));
        intruder.run("BEGIN IMMEDIATE");
        QVERIFY(chat->answer(approval[0]));
        QTRY_VERIFY_WITH_TIMEOUT(!chat->isBusy(), patience);
        intruder.run("ROLLBACK");
        QCOMPARE(office.results(), "not-sent");
        QCOMPARE(server.requests().size(), 1U);
    }

    void aQuestionLapsesWithItsRun_data()
    {
        QTest::addColumn<QString>("ending");
        for (const char *ending : {"stopped", "lost", "finished", "restarted"})
            QTest::newRow(ending) << ending;
    }

    void aQuestionLapsesWithItsRun()
    {
        QFETCH(QString, ending);
        const ScriptedServer server({runAskingWithin()});
        const QTemporaryDir folder;
        std::optional<Office> office(folder.path());
        ThreadSession *chat = office->start(server.url());
        QTRY_VERIFY(office->waiting());
        const ApprovalId id = office->waiting();
        if (ending == "stopped") {
            chat->stop();
        } else if (ending == "lost") {
            server.held()->hangUp();
        } else if (ending == "finished") {
            server.held()->write(sse({jsonText("{type:'RUN_FINISHED'}")}));
            server.held()->end();
        } else {
            const ThreadKey key = chat->key();
            chat = office.emplace(folder.path()).workspace.openThread(key);
        }
        office->settle();
        QCOMPARE(office->waiting(), 0);
        QVERIFY(!office->approvals.decide(id, approval));
        QVERIFY(!chat->answer(approval[0]));
        QCOMPARE(server.requests().size(), 1U);
    }
};

SIGHTGLASS_TEST(QuestionWithinRunTest)
#include "question_within_run_test.moc"
