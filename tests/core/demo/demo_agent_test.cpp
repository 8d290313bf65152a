#include "tests/support/conversation/conversation.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using Kind = Answer::Kind;

class DemoAgentTest : public QObject
{
    Q_OBJECT

    Workspace m_workspace{{}, {}, DemoAgent::Pace::Instant};

    ThreadSession *newThread() { return m_workspace.newThread(*m_workspace.startDemo()); }

private slots:
    void showsItsWorkAndAsks()
    {
        Conversation demo(newThread());
        QCOMPARE(demo.say("Why is checkout slow?"), "interrupt");
        QVERIFY(demo.rowsOf<TextRow>().at(1).text.read().starts_with("I am a scripted demo"));
        QCOMPARE(demo.rowsOf<ReasoningRow>().size(), 1);
        QCOMPARE(demo.rowsOf<StepRow>().size(), 3);
        QCOMPARE(demo.rowsOf<ToolRow>().size(), 4);
        QCOMPARE(demo.rowsOf<SubagentRow>().size(), 1);
        QCOMPARE(demo->summary().state["suspect"]["confidence"].serialize(), "0.92");
        QVERIFY(demo->summary().run.usage.outputTokens > 0);
        const Question &question = demo->summary().questions.at(0);
        QCOMPARE(question.kind, Question::Kind::Approval);
        QCOMPARE(question.actions.at(0).name, "deploy_fix");
    }

    void reactsToTheAnswer_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("phase");
        QTest::newRow("approve") << Kind::Approve << "" << "The fix is live" << "fixed";
        QTest::newRow("reject") << Kind::Reject << "" << "nothing was deployed" << "on hold";
        QTest::newRow("typed") << Kind::Respond << "Try *staging*" << "answer:\n\n> Try \\*staging\\*"
                               << "on hold";
        QTest::newRow("dismiss") << Kind::Dismiss << "" << "nothing was deployed" << "on hold";
    }
    void reactsToTheAnswer()
    {
        QFETCH(Kind, kind);
        QFETCH(QString, text);
        QFETCH(QString, reply);
        Conversation demo(newThread());
        QCOMPARE(demo.say("Hi"), "interrupt");
        QCOMPARE(demo.answer(kind, text.toStdString()), "success");
        QVERIFY2(QString::fromStdString(demo.lastText()).contains(reply), demo.lastText().c_str());
        QTEST(QString::fromStdString(demo->summary().state["phase"].string()), "phase");
        QVERIFY(demo.rowsOf<ToolRow>().back().as<ToolRow>()->result);
        QCOMPARE(demo.problems() + demo.lints(), "");
    }

    void goesOnAfterTheStory()
    {
        Conversation demo(newThread());
        QCOMPARE(demo.say("Hi"), "interrupt");
        QCOMPARE(demo.answer(Kind::Approve), "success");
        QCOMPARE(demo.say("Thanks ✓"), "success");
        QVERIFY(
            demo.lastText().starts_with("I follow a script, so I cannot really answer this:\n\n> Thanks ✓"));
        QCOMPARE(demo.say("Fail"), "error");
        QCOMPARE(demo.say("again"), "interrupt");
        QCOMPARE(demo.problems() + demo.lints(), "");
    }

    void asksWithinARun_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reply");
        QTest::newRow("approve") << Kind::Approve << "" << "The cache is empty";
        QTest::newRow("reject") << Kind::Reject << "" << "Understood";
        QTest::newRow("another option") << Kind::Respond << "dry-run" << "It holds 1,204 entries";
    }
    void asksWithinARun()
    {
        QFETCH(Kind, kind);
        QFETCH(QString, text);
        QFETCH(QString, reply);
        Conversation demo(newThread());
        QVERIFY(demo->send({"ask"}));
        QTRY_COMPARE(demo->state(), ThreadSession::State::Waiting);
        const Question question = demo->summary().questions.at(0);
        QCOMPARE(question.actions.at(0).name, "run_command");
        QVERIFY(!demo->send({"Hurry"}));

        QVERIFY(demo->answer({question.id, kind, text.toStdString()}));
        QTRY_COMPARE(demo->state(), ThreadSession::State::Idle);
        QVERIFY(demo->rows().back().text.read().starts_with(reply.toStdString()));
        QCOMPARE(demo->summary().run.number, 1);
        QCOMPARE(demo->summary().run.outcome, Outcome::Success);
        QCOMPARE(demo.rowsOf<ApprovalRow>().size(), 1);
    }

    void canBeStoppedAtItsNaturalPace()
    {
        Workspace natural;
        Conversation demo(natural.newThread(*natural.startDemo()));
        connect(demo.thread(), &ThreadSession::rowsChanged, demo.thread(), [&demo] {
            if (!demo.rowsOf<ReasoningRow>().empty())
                demo->stop();
        });
        QCOMPARE(demo.say("Hi"), "truncated");
        QVERIFY(demo->summary().run.stoppedByUser);
        m_workspace.closeThread(demo.thread());
    }
};

SIGHTGLASS_TEST(DemoAgentTest)
#include "demo_agent_test.moc"
