#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString user = "{id:'u',role:'user',content:'Hi'}";
const QString caller =
    "{id:'c',role:'assistant',toolCalls:[{id:'c',type:'function',function:{name:'look',arguments:'{}'}}]}";
const QString activity = "ACTIVITY_SNAPSHOT messageId:'a',activityType:'plan',content:{n:1};";
const QString asking = "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'approval'}]}";
const QString resume = "REQUEST resume:[{interruptId:'i',status:'resolved',payload:true}];";

} // namespace

class ReducersTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsEachCallOfAnIdThatRecurs()
    {
        const Played played(
            run(called("c", "[1]") + returned("c", "one") + called("c", "[2]") + returned("c", "two")));
        QCOMPARE(played.messages(), "assistant c [look [1]] | tool c-result: one | assistant c-2 [look "
                                    "[2]] | tool c-result-3: two");
        QCOMPARE(played.problems(), "");
    }

    void asksForTheResultOfASavedCallWhoseIdRecurs()
    {
        const QString answered = caller + ",{id:'t',role:'tool',toolCallId:'c',content:'ok'}";
        Played played(
            "REQUEST tools:[{name:'look'}],messages:[" + answered + "];"
            + run(snapshot(answered + ',' + QString(caller).replace("{id:'c',role", "{id:'d',role"))));
        QCOMPARE(played.replay().summary().questions.size(), 1U);
    }

    void keepsTheHistory_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("messages");
        QTest::newRow("the request comes first")
            << "REQUEST messages:[" + user + "];" + run(said("m", "Yes")) << "user u: Hi | assistant m: Yes";
        QTest::newRow("an echoed input adds what is new")
            << "RUN_STARTED threadId:'t',runId:'r',input:{threadId:'t',runId:'r',messages:[" + user + "]};"
            << "user u: Hi";
        QTest::newRow("a call joins its parent")
            << run(said("m", "So") + called("c", "{}", "parentMessageId:'m'")) << "assistant m: So [look {}]";
        QTest::newRow("an unknown parent is made")
            << run(called("c", "{}", "parentMessageId:'p'")) << "assistant p [look {}]";
        QTest::newRow("a result goes behind its call")
            << run(called("c") + said("m", "So") + returned("c"))
            << "assistant c [look {}] | tool c-result: ok | assistant m: So";
        QTest::newRow("a result is updated in place")
            << run(called("c") + returned("c") + returned("c", "better"))
            << "assistant c [look {}] | tool c-result: better";
        QTest::newRow("an approved call starts afresh")
            << run(called("c", "{`a`:1}")) + run(called("c", "{`a`:2}")) << "assistant c [look {`a`:2}]";
        QTest::newRow("a snapshot keeps places and appends")
            << run(said("m", "Old") + snapshot(user + ",{id:'m',role:'assistant',content:'New'}"))
            << "assistant m: New | user u: Hi";
        QTest::newRow("a snapshot spares kinds that it lacks")
            << run(said("m", "Gone") + thought("t", "Hm") + activity + snapshot(user))
            << "reasoning t: Hm | activity a: {`n`:1} | user u: Hi";
        QTest::newRow("a snapshot replaces kinds that it has")
            << run(thought("t", "Hm") + snapshot("{id:'t2',role:'reasoning',content:'Ah'}"))
            << "reasoning t2: Ah";
        QTest::newRow("a snapshot may claim activities")
            << run(activity
                   + "MESSAGES_SNAPSHOT "
                     "messages:[],metadata:{'@ag-ui/client':{authoritativeActivityTypes:['plan']}};")
            << "";
        QTest::newRow("a renamed result moves up") << run(
            called("c") + returned("c") + said("m", "So")
            + snapshot(
                caller
                + ",{id:'x',role:'tool',toolCallId:'c',content:'ok'},{id:'m',role:'assistant',content:'So'}"))
                                                   << "assistant c [look {}] | tool x: ok | assistant m: So";
        QTest::newRow("an activity is patched")
            << run(activity
                   + "ACTIVITY_DELTA messageId:'a',activityType:'plan',patch:[{op:'add',path:'/n',value:2}];")
            << "activity a: {`n`:2}";
        QTest::newRow("an activity is not replaced unasked")
            << run(activity + "ACTIVITY_SNAPSHOT messageId:'a',activityType:'x',content:{},replace:false;")
            << "activity a: {`n`:1}";
    }
    void keepsTheHistory()
    {
        QFETCH(QString, story);
        QTEST(Played(story).messages(), "messages");
    }

    void mergesMetadataByTopLevelKey()
    {
        const Played played(run(opened("m", "Hi", "metadata:{a:{x:1},b:1}")
                                + "TEXT_MESSAGE_END messageId:'m',metadata:{a:{y:2},c:null};"
                                + called("c", "{}", "parentMessageId:'m',metadata:{own:true}")));
        const Json &message = played.result()["messages"].at(0);
        QCOMPARE(message["metadata"].serialize(), jsonText("{a:{y:2},b:1,c:null}"));
        QCOMPARE(message["toolCalls"].at(0)["metadata"].serialize(), jsonText("{own:true}"));
    }

    void forgetsAnEncryptedTypeThatIsNotRepeated()
    {
        const QString value = "REASONING_ENCRYPTED_VALUE subtype:'message',entityId:'m',encryptedValue:";
        const Played played(run(thought("m", "Hm") + value + "'1',encryptedValueType:'x';" + value + "'2';"));
        QCOMPARE(played.result()["messages"].serialize(),
                 jsonText("[{id:'m',role:'reasoning',content:'Hm',encryptedValue:'2'}]"));
    }

    void keepsTheState_data()
    {
        QTest::addColumn<QString>("events");
        QTest::addColumn<QString>("state");
        QTest::newRow("the request's at first")
            << "STATE_DELTA delta:[{op:'add',path:'/b',value:2}];" << "{a:1,b:2}";
        QTest::newRow("a snapshot never merges") << "STATE_SNAPSHOT snapshot:{b:2};" << "{b:2}";
        QTest::newRow("any value") << "STATE_SNAPSHOT snapshot:null;" << "null";
        QTest::newRow("a subagent's counts") << "STATE_SNAPSHOT snapshot:0,subagentRunId:'s';" << "0";
        QTest::newRow("a patch is atomic")
            << "STATE_DELTA delta:[{op:'remove',path:'/a'},{op:'remove',path:'/a'}];" << "{a:1}";
    }
    void keepsTheState()
    {
        QFETCH(QString, events);
        QFETCH(QString, state);
        QCOMPARE(Played("REQUEST messages:[],state:{a:1};" + run(events)).result()["state"].serialize(),
                 jsonText(state));
    }

    void knowsWhatIsWaiting_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("waiting");
        const QString announced = "CUSTOM name:'on_interrupt',value:'Go?',rawEvent:{id:'old'};";
        const QString ownTool = "REQUEST tools:[{name:'look'}];";
        QTest::newRow("an interrupt") << run({}, asking) << "interrupt" << "i";
        QTest::newRow("announced by an event") << run(announced) << "interrupt" << "old";
        QTest::newRow("in Python's spelling")
            << run("CUSTOM name:'on_interrupt',value:'Go?',raw_event:{id:'old'};") << "interrupt" << "old";
        QTest::newRow("announced without ids")
            << run(QString("CUSTOM name:'on_interrupt',value:'Go?';").repeated(2)) << "interrupt"
            << "sightglass-1-1 sightglass-1-2";
        QTest::newRow("announced both ways") << run(announced, asking) << "interrupt" << "i";
        QTest::newRow("resumed") << run({}, asking) + resume + run({}) << "success" << "";
        QTest::newRow("a failed resume")
            << run({}, asking) + resume + "RUN_ERROR message:'No';" << "error" << "i";
        QTest::newRow("cancelled") << run(announced, "outcome:{type:'cancelled'}") << "cancelled" << "";
        QTest::newRow("a client-side tool") << ownTool + run(called("c")) << "success" << "c";
        QTest::newRow("a tool that is not ours") << run(called("c")) << "success" << "";
        QTest::newRow("a call that the run lists")
            << run(called("c"), "outcome:{type:'success',pendingToolCallIds:['c']}") << "success" << "c";
        QTest::newRow("a call that an interrupt holds")
            << ownTool
                   + run(called("c"),
                         "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',toolCallId:'c'}]}")
            << "interrupt" << "i";
    }
    void knowsWhatIsWaiting()
    {
        QFETCH(QString, story);
        Played played(story);
        QStringList ids;
        for (const Question &question : played.replay().summary().questions)
            ids << QString::fromStdString(question.id);
        QTEST(ids.join(' '), "waiting");
        QTEST(played.outcome(), "outcome");
    }

    void sumsUsageAndLeavesTheUnknownUnknown()
    {
        const QString usage = "usage:[{inputTokens:10,outputTokens:2},{inputTokens:5}]";
        const Summary summary = Played(run({}, usage) + run({}, usage)).replay().summary();
        QCOMPARE(summary.run.usage.inputTokens, 15);
        QCOMPARE(summary.threadUsage.outputTokens, 4);
        QVERIFY(!summary.threadUsage.reasoningTokens);
    }
};

SIGHTGLASS_TEST(ReducersTest)
#include "reducers_test.moc"
