#include "tests/core/aisdk/chunks.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using namespace sightglass::test::chunks;

namespace {

Played played(const QString &story, bool strict = false)
{
    return Played(journalOf(story), strict, "ai-sdk");
}

} // namespace

class AiSdkTransformerTest : public QObject
{
    Q_OBJECT

private slots:
    void showsAStream_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("problems");
        const auto row = [](const char *name, const QString &story, const QString &rows,
                            const QString &outcome = "success", const QString &problems = {}) {
            QTest::newRow(name) << story << rows << outcome << problems;
        };
        const QString opened = "text-start id:'0';text-delta id:'0',delta:'Hel';";
        const QString started = "tool-input-start toolCallId:'c',toolName:'t';"
                                "tool-input-delta toolCallId:'c',inputTextDelta:'{`a`:1}';";
        row("an id is used again in each step",
            "start-step;" + text("Look") + call("c") + output("c") + "start-step;" + text("Found") + finish,
            "intermediate: Look | done t {} = ok | final: Found");
        row("so is a call's",
            call("c") + output("c") + "start-step;" + call("c", "1") + output("c", "output:2") + finish,
            "done t {} = ok | done t 1 = 2");
        row("text and reasoning share an id",
            "reasoning-start id:'0';" + opened
                + "reasoning-delta id:'0',delta:'Hm';reasoning-end id:'0';text-end id:'0';" + finish,
            "final: Hel | reasoning Hm");
        row("the input overrules its deltas", started + call("c", "{a:1,b:2}") + output("c") + finish,
            "done t {`a`:1,`b`:2} = ok");
        row("a repair names another tool",
            started + "tool-input-available toolCallId:'c',toolName:'u',input:{a:1};" + output("c") + finish,
            "done u {`a`:1} = ok");
        row("progress is no result", call("c") + output("c", "output:50,preliminary:true") + "CLOSED;",
            "stopped t {} | notice Stopped. Sightglass hung up, which ends the run if the route passes its "
            "abort "
            "signal on.",
            "truncated");
        row("the last progress stands", call("c") + output("c", "output:50,preliminary:true") + finish,
            "done t {} = 50");
        row("so it does when its id is used again",
            call("c") + output("c", "output:50,preliminary:true") + call("c", "1") + output("c") + finish,
            "done t {} = 50 | done t 1 = ok");
        row("a tool fails", call("c") + "tool-output-error toolCallId:'c',errorText:'No';" + finish,
            "failed t {} = No");
        row("the server denies",
            approval("c", ",isAutomatic:true")
                + "tool-approval-response approvalId:'ac',approved:false,reason:'Policy';tool-output-denied "
                  "toolCallId:'c';"
                + finish,
            "failed t {`path`:`x`} = Denied: Policy");
        row("a provider's call waits for nobody",
            "tool-input-available toolCallId:'c',toolName:'t',input:{},providerExecuted:true;" + finish,
            "stopped t {}");
        row("data replaces in place, also after finish",
            "data-w id:'1',data:{n:1};data-w data:2;data-x data:3,transient:true;" + text("Hi")
                + "finish;data-w id:'1',data:{n:4};" + done,
            "activity {`n`:4} | activity {`value`:2} | final: Hi");
        row("metadata is merged", "start messageMetadata:{a:{b:1}};finish messageMetadata:{a:{c:2}};" + done,
            "activity {`a`:{`b`:1,`c`:2}}");
        row("a source is cited once",
            "source-url sourceId:'s',url:'u',title:'T';text-start id:'0';"
            "text-end id:'0',citations:[{source:{url:'u'}},{source:{url:'v',title:'V'}}];"
                + finish,
            "media T citation | media V citation");
        row("a step is taken back",
            "start-step;" + text("Kept") + "start-step;" + opened + call("c") + output("c")
                + "data-w id:'1',data:{};reset-step;" + text("Again") + finish,
            "intermediate: Kept | final: Again");
        row("the user steers",
            "steering-message id:'s',parts:[{type:'text',text:'Faster'}];" + text("Yes") + finish,
            "user: Faster | final: Yes");
        row("a limit is told", text("Hi") + "finish finishReason:'length';" + done,
            "final: Hi | notice The model stopped at its limit of tokens.");
        row("no finish is needed", text("Hi") + done, "final: Hi");
        row("nor is [DONE]", text("Hi") + "finish;", "final: Hi");
        row("an error", opened + "error errorText:'Boom';" + finish, "incomplete: Hel | error Boom", "error");
        row("an abort", opened + "abort;" + done, "incomplete: Hel | notice Stopped. The run was cancelled.",
            "cancelled");
        row("a merged stream is cut", "finish;start;" + opened,
            "incomplete: Hel | error The stream ended with neither a finish chunk nor [DONE].", "truncated",
            "stream-truncated");

        const auto fault = [&](const char *rule, const QString &story, const QString &rows) {
            row(rule, text("Hi") + story + finish, rows, "success", rule);
        };
        fault("ai-sdk-chunk-unknown", "weather;", "final: Hi");
        fault("ai-sdk-field-missing", "text-delta id:'0',textDelta:'a';", "final: Hi");
        fault("ai-sdk-field-malformed", "finish finishReason:null;", "final: Hi");
        fault("ai-sdk-block-not-open", "text-delta id:'1',delta:'a';text-end id:'1';",
              "final: Hi | final: a");
        fault("ai-sdk-block-unclosed", opened, "final: Hi | final: Hel");
        fault("ai-sdk-call-not-open", "tool-input-delta toolCallId:'c',inputTextDelta:'1';", "final: Hi");
        fault("ai-sdk-call-unclosed", started + output("c"), "intermediate: Hi | done t {`a`:1} = ok");
        fault("ai-sdk-call-unknown", output("c"), "final: Hi | done   = ok");
        fault("ai-sdk-chunk-after-done", done + text("More"), "final: Hi | final: More");
        fault("frame-invalid", "!data: {oops\n\n;", "final: Hi");
    }
    void showsAStream()
    {
        QFETCH(QString, story);
        const Played result = played(story);
        QTEST(result.rows(), "rows");
        QTEST(result.outcome(), "outcome");
        QTEST(result.problems(), "problems");
    }

    void strictModeStopsWhereTheSdkDoes()
    {
        QCOMPARE(played(text("Hi") + "weather;" + finish, true).outcome(), "rejected");
        QCOMPARE(played(text("Hi") + "finish;", true).lints(), "ai-sdk-header-missing ai-sdk-done-missing");
    }

    void countsTheTokensInTheMetadata()
    {
        Played result = played("finish messageMetadata:{usage:{inputTokens:3,outputTokens:4}};" + done);
        QCOMPARE(result.replay().summary().run.usage.totalTokens, 7);
    }

    void followsAnotherClient_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("rows");
        const QString first = request(user("u1", "One")) + text("A") + finish;
        const QString answer = "{id:'theirs',role:'assistant',parts:[{type:'text',text:'A'}]}";
        const QString second =
            request(user("u1", "One") + ',' + answer + ',' + user("u2", "Two")) + text("B") + finish;
        const QString both = "user: One | final: A | user: Two | final: B";
        QTest::newRow("history is shown once") << first + second << both;
        QTest::newRow("history from before the tap") << second << both;
        QTest::newRow("only the last message is sent")
            << first + "REQUEST id:'chat',message:" + user("u2", "Two") + ';' + text("B") + finish << both;
        QTest::newRow("an edit is another attempt")
            << first + second + request(user("u1", "Uno")) + text("C") + finish << "user: Uno | final: C";
        QTest::newRow("a retry is not") << request(user("u1", "One")) + "error errorText:'Boom';" + first
                                        << "user: One | error Boom | final: A";
        const QString answered = request(user("u1", "One")
                                         + ",{id:'m',role:'assistant',parts:[{type:'tool-t',"
                                           "toolCallId:'c',state:'approval-responded',input:{path:'x'},"
                                           "approval:{id:'ac',approved:true}}]}");
        QTest::newRow("an approval") << request(user("u1", "One")) + approval("c") + finish + answered
                                            + output("c") + finish
                                     << "user: One | done t {`path`:`x`} = ok | approval approved";
        QTest::newRow("an approval from before the tap")
            << answered + output("c") + finish << "user: One | done t {`path`:`x`} = ok";
    }
    void followsAnotherClient()
    {
        QFETCH(QString, story);
        const Played result = played(story);
        QTEST(result.rows(), "rows");
        QCOMPARE(result.problems(), "");
    }

    void readsCapturesThatAreJoined()
    {
        std::vector<Entry> journal = journalOf(approval("c") + finish + output("c") + text("Gone") + finish);
        journal.front().content = Entry::Request{};
        const Played result(journal, false, "ai-sdk");
        QVERIFY(result.rows().startsWith("done t {`path`:`x`} = ok"));
        QCOMPARE(result.problems(), "");
    }
};

SIGHTGLASS_TEST(AiSdkTransformerTest)
#include "transformer_test.moc"
