#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString hi = said("m", "Hi");
const QString justHi = "assistant m: Hi";
const QString openCall = "TOOL_CALL_START toolCallId:'c',toolCallName:'look';";
const QString endCall = "TOOL_CALL_END toolCallId:'c';";
const QString endText = "TEXT_MESSAGE_END messageId:'m';";
const QString subagent = "SUBAGENT_STARTED subagentRunId:'s',name:'helper';";
const QString endSubagent = "SUBAGENT_FINISHED subagentRunId:'s';";
const QString step = "STEP_STARTED stepName:'plan';";
const QString endStep = "STEP_FINISHED stepName:'plan';";
const QString span = "REASONING_START messageId:'s';";
const QString endSpan = "REASONING_END messageId:'s';";
const QString openThought = "REASONING_MESSAGE_START messageId:'m',role:'reasoning';";
const QString endThought = "REASONING_MESSAGE_END messageId:'m';";

QString arguments(const QString &delta)
{
    return "TOOL_CALL_ARGS toolCallId:'c',delta:'" + delta + "';";
}

QString chunk(const QString &members)
{
    return "TEXT_MESSAGE_CHUNK " + members + ';';
}

void addColumns()
{
    for (const char *name : {"rule", "story", "messages", "outcome"})
        QTest::addColumn<QString>(name);
}

/// `title` begins with the id of the one rule that the story breaks.
void add(const char *title, const QString &story, const QString &messages = {},
         const QString &outcome = "success")
{
    QTest::newRow(title) << QString(title).section(':', 0, 0) << story << messages << outcome;
}

void addFaultyFrames()
{
    const QString content = "{type:'TEXT_MESSAGE_CHUNK',messageId:'m',delta:'Hi'}";
    const QString quoted = "{`type`:`TEXT_MESSAGE_CHUNK`,`messageId`:`m`,`delta`:`Hi`}";
    add("frame-invalid: not JSON", run("!data: {oops\n\n;" + hi), justHi);
    add("frame-invalid: no type", run("!data: {a:1}\n\n;" + hi), justHi);
    add("frame-invalid: an array", run("!data: [1]\n\n;" + hi), justHi);
    add("frame-invalid: empty", run("!data:\n\n;" + hi), justHi);
    add("frame-invalid: a [DONE] marker", run(hi) + "!data: [DONE];", justHi);
    add("frame-invalid: no blank lines", run(hi) + "!data: " + content + "\ndata: " + content + "\n;",
        justHi);
    add("frame-double-encoded: in a string", run("!data: '" + quoted + "'\n\n;"), justHi);
    add("frame-double-encoded: frames in a string", run("!data: 'data: " + quoted + "\\n\\n'\n\n;"), justHi);
    add("frame-double-encoded: framed twice", run("!data: data: " + content + "\ndata: \ndata: \n\n;"),
        justHi);
}

void addFaultyMembers()
{
    add("field-null", run(said("m", "Hi", "name:null")), justHi);
    add("field-malformed: optional", run(said("m", "Hi", "timestamp:1.5")), justHi);
    add("field-malformed: required", run(hi + "STEP_STARTED stepName:7;"), justHi);
    add("field-malformed: a constant", run(thought("m", "Hm").replace("'reasoning'", "'assistant'")),
        "reasoning m: Hm");
    add("field-malformed: a pointer", run("STATE_DELTA delta:[{op:'remove',path:'a'}];"));
    add("field-malformed: the outcome", run(hi, "outcome:'success'"), justHi, "rejected");
    add("field-malformed: no interrupts", run(hi, "outcome:{type:'interrupt',interrupts:[]}"), justHi,
        "rejected");
    add("field-missing: the run's ids", started() + hi + "RUN_FINISHED;", justHi);
    add("field-missing: the only open id",
        run(opened("m", "H") + "TEXT_MESSAGE_CONTENT delta:'i';" + endText), justHi);
    add("field-missing: in a list",
        run(snapshot("{role:'user',content:'x'},{id:'m',role:'assistant',content:'Hi'}")), justHi);
    add("field-missing: an error's message", started() + "RUN_ERROR;", "", "error");
}

void addFaultyRuns()
{
    add("run-not-started", hi + finished(), justHi);
    add("run-already-active: the same run", run(opened("m", "Hi") + started() + endText), justHi);
    add("run-already-active: another", started("first") + opened("m", "Hi") + run({}), justHi);
    add("event-after-run-finished: content", run({}) + hi, justHi);
    add("event-after-run-finished: an end", run(hi) + finished(), justHi);
    add("event-after-run-error", started() + "RUN_ERROR message:'x';" + finished(), "", "error");
    add("step-already-open", run(step + step + endStep));
    add("step-not-open", run(endStep));
    add("step-unclosed", run(step));
    add("step-owner-mismatch", run(step + "STEP_FINISHED stepName:'plan',subagentRunId:'s';"));
    add("subagent-already-active", run(subagent + subagent + endSubagent));
    add("subagent-id-reused", run(subagent + endSubagent + subagent + endSubagent));
    add("subagent-not-active", run(endSubagent));
    add("subagent-unclosed", run(subagent));
    add("subagent-parent-unknown",
        run("SUBAGENT_STARTED subagentRunId:'s',name:'',parentSubagentRunId:'p';" + endSubagent));
    add("owner-mismatch: content",
        run(opened("m", "Hi") + "TEXT_MESSAGE_END messageId:'m',subagentRunId:'s';"), justHi);
    add("owner-mismatch: a call", run(hi + called("c", "{}", "parentMessageId:'m',subagentRunId:'s'")),
        justHi + " [look {}]");
    add("owner-mismatch: by a snapshot",
        run(snapshot("{id:'m',role:'assistant',subagentRunId:'a'}") + said("m", "Hi", "subagentRunId:'b'")),
        justHi);
}

void addFaultyItems()
{
    add("text-already-open", run(opened("m", "H") + said("m", "i")), justHi);
    add("text-already-open: by a chunk", run(opened("m", "H") + chunk("messageId:'m',delta:'i'") + endText),
        justHi);
    add("text-not-open: never", run("TEXT_MESSAGE_CONTENT messageId:'m',delta:'Hi';"), justHi);
    add("text-not-open: ended", run(said("m", "H") + "TEXT_MESSAGE_CONTENT messageId:'m',delta:'i';"),
        justHi);
    add("text-not-open: an end", run(endText));
    add("text-unclosed", run(opened("m", "Hi")), justHi);
    add("tool-call-already-open", run(openCall + called("c")), "assistant c [look {}]");
    add("tool-call-not-open: never", run(arguments("{}")), "assistant c [ {}]");
    add("tool-call-not-open: the rest", run(called("c", "{`a`") + arguments(":1}")),
        "assistant c [look {`a`:1}]");
    add("tool-call-not-open: too much", run(called("c") + arguments("}")), "assistant c [look {}]");
    add("tool-call-unclosed", run(openCall + arguments("{}")), "assistant c [look {}]");
    add("reasoning-already-open", run(openThought + thought("m", "Hm")), "reasoning m: Hm");
    add("reasoning-not-open", run(endThought));
    add("reasoning-unclosed", run(openThought), "reasoning m: ");
    add("span-already-open", run(span + span + endSpan));
    add("span-not-open", run(endSpan));
    add("span-unclosed", run(span));
    add("chunk-missing-id: none before", run(chunk("delta:'Hi'")), "assistant chunk-1: Hi");
    add("chunk-missing-id: one before", run(said("m", "H") + chunk("delta:'i'")), justHi);
    add("chunk-missing-tool-name", run("TOOL_CALL_CHUNK toolCallId:'c',delta:'{}';"), "assistant c [ {}]");
    add("chunk-field-conflict", run(chunk("messageId:'m',delta:'H'") + chunk("role:'user',delta:'i'")),
        justHi);
    add("chunk-ambiguous",
        run(chunk("messageId:'a',delta:'A',subagentRunId:'1'")
            + chunk("messageId:'m',delta:'H',subagentRunId:'2'") + chunk("delta:'i'")),
        "assistant a: A | " + justHi);
}

} // namespace

class CheckerTest : public QObject
{
    Q_OBJECT

private slots:
    void repairsWhatStrictModeRejects_data()
    {
        addColumns();
        addFaultyFrames();
        addFaultyMembers();
        addFaultyRuns();
        addFaultyItems();
    }
    void repairsWhatStrictModeRejects()
    {
        QFETCH(QString, rule);
        QFETCH(QString, story);
        const Played repaired(story);
        QCOMPARE(repaired.problems(), rule);
        QTEST(repaired.messages(), "messages");
        QTEST(repaired.outcome(), "outcome");

        const Played strict(story, true);
        QCOMPARE(strict.problems(), rule == u"frame-double-encoded" ? "frame-invalid" : rule);
        QCOMPARE(strict.outcome(), "rejected");
    }

    void warnsAndGoesOn_data()
    {
        addColumns();
        const QString once = "assistant c [look {`a`:1}]";
        const QString sentence = "A sentence of some length.";
        const QString again = "TEXT_MESSAGE_CONTENT messageId:'m',delta:'%1';";
        add("unknown-event", "FUTURE;" + run(hi) + "done;", justHi);
        add("unknown-property", run(said("m", "Hi", "colour:'red'")), justHi);
        add("unknown-variant: a role", run(said("m", "Hi", "role:'robot'")), justHi);
        add("unknown-variant: an outcome", run(hi, "outcome:{type:'shrug'}"), justHi);
        add("unknown-variant: a source drops its part",
            run(snapshot("{id:'u',role:'user',content:[{type:'image',source:{type:'ftp'}}]}")), "user u: []");
        add("unknown-variant: before a fault in what it drops",
            run("REASONING_ENCRYPTED_VALUE entityId:7,subtype:'future';"));
        add("legacy-null", run(called("c", "{}", "parentMessageId:null"), "outcome:null"),
            "assistant c [look {}]");
        add("legacy-thinking",
            run("THINKING_START;THINKING_TEXT_MESSAGE_START;THINKING_TEXT_MESSAGE_CONTENT delta:'Hm';"
                "THINKING_TEXT_MESSAGE_END;THINKING_END;"),
            "reasoning thinking-1: Hm");
        add("legacy-binary-part",
            run(snapshot("{id:'u',role:'user',content:[{type:'binary',mimeType:'image/png',url:'x'}]}")),
            "user u: [{`type`:`image`,`source`:{`type`:`url`,`value`:`x`,`mimeType`:`image/png`}}]");
        add("version-newer", run({}).replace("1.0", "1.10"));
        add("version-unreadable", run({}).replace("1.0", "one"));
        add("field-snake-case", run(hi).replace("Id:", "_id:"), justHi);
        add("field-snake-case: payloads are left alone",
            run("ACTIVITY_SNAPSHOT message_id:'a',activity_type:'x',content:{message_id:1};"),
            "activity a: {`message_id`:1}");
        add("foreign-error: by type", started() + hi + "error errorText:'Boom';", justHi, "error");
        add("foreign-error: by member", "!data: {error:{message:'Boom'}}\n\n;", "", "error");
        add("tool-args-repeated: in one delta", run(called("c", "{`a`:1}{`a`:1}")), once);
        add("tool-args-repeated: cut anywhere",
            run(openCall + arguments("{`a`:1} {") + arguments("`a`: 1}") + endCall), once);
        add("tool-args-repeated: three times", run(called("c", "{`a`:1}{`a`:1}{`a`:1}")), once);
        add("tool-args-repeated: the call as well", run(called("c", "{`a`:1}") + called("c", "{`a`:1}")),
            once);
        add("text-repeated",
            run(opened("m", "A") + again.arg(sentence.mid(1)) + again.arg(sentence) + endText),
            "assistant m: " + sentence + sentence);
        add("message-id-reused", run(said("m", "H") + called("c") + said("m", "i")),
            justHi + " | assistant c [look {}]");
        add("target-removed", run(opened("m", "Hi") + snapshot({}) + endText));
        add("tool-parent-not-assistant",
            run(said("u", "Hi", "role:'user'") + called("c", "{}", "parentMessageId:'u'")),
            "user u: Hi | assistant c [look {}]");
        add("patch-failed", run("STATE_DELTA delta:[{op:'remove',path:'/a'}];"));
        add("activity-target-missing", run("ACTIVITY_DELTA messageId:'a',activityType:'x',patch:[];"));
        add("encrypted-target-missing",
            run("REASONING_ENCRYPTED_VALUE subtype:'message',entityId:'x',encryptedValue:'';"));
        add("snapshot-text-lost", run(hi + snapshot("{id:'m',role:'assistant'}")), "assistant m");
        add("snapshot-call-differs",
            run(called("c")
                + snapshot("{id:'c',role:'assistant',toolCalls:[{id:'c',type:'function',function:{name:'look'"
                           ",arguments:'{`a`:1}'}}]}")),
            once);
    }
    void warnsAndGoesOn()
    {
        QFETCH(QString, story);
        const Played played(story);
        QTEST(played.problems(), "rule");
        QTEST(played.messages(), "messages");
        QTEST(played.outcome(), "outcome");
    }

    void advisesWithoutCountingAProblem_data()
    {
        addColumns();
        const QString activity = "ACTIVITY_SNAPSHOT messageId:'a',activityType:'x',content:{}";
        const QString user = "{id:'u',role:'user',content:''}";
        add("version-missing", "RUN_STARTED threadId:'t',runId:'r';" + finished());
        add("sse-line-ending", run("!: ping\r\n;"));
        add("run-id-mismatch", started() + finished({}, "other"));
        add("thread-id-mismatch", "REQUEST threadId:'other';" + run({}));
        add("run-id-reused", run({}) + run({}));
        add("cancelled-with-result", run({}, "outcome:{type:'cancelled'},result:1"));
        add("usage-inconsistent", run({}, "usage:[{inputTokens:1,outputTokens:1,totalTokens:3}]"));
        add("reopen-conflict", run(hi + said("m", "!", "name:'Ada'")));
        add("reopen-conflict: across runs",
            run(hi) + started("2") + said("m", "!", "subagentRunId:'s'") + finished({}, "2"));
        add("message-id-collision: two kinds", run(thought("m", "Hm") + hi));
        add("message-id-collision: in a snapshot", run(snapshot(user + ',' + user)));
        add("message-restreamed", "REQUEST messages:[{id:'m',role:'assistant'}];" + run(hi));
        add("tool-args-not-json", run(called("c", "{")));
        add("tool-result-orphan", run(returned("c")));
        add("frontend-tool-answered", "REQUEST tools:[{name:'look'}];" + run(called("c") + returned("c")));
        add("pending-tool-calls-mismatch", run({}, "outcome:{type:'success',pendingToolCallIds:['c']}"));
        add("interrupt-id-duplicate",
            run({}, "outcome:{type:'interrupt',interrupts:[{id:'i',reason:''},{id:'i',reason:''}]}"));
        add("activity-content-not-object",
            run(activity
                + ";ACTIVITY_DELTA messageId:'a',activityType:'x',patch:[{op:'add',path:'',value:1}];"));
        add("activity-owner-mismatch", run(activity + ';' + activity + ",replace:false,subagentRunId:'s';"));
        add("encrypted-type-without-value",
            run(snapshot("{id:'m',role:'assistant',encryptedValueType:'x'}")));
        add("custom-name-unprefixed", run("CUSTOM name:'plain',value:null;"));
        add("subagent-announced-late", run(said("m", "Hi", "subagentRunId:'s'") + subagent + endSubagent));
        add("subagent-event-after-end", run(subagent + endSubagent + said("m", "Hi", "subagentRunId:'s'")));
    }
    void advisesWithoutCountingAProblem()
    {
        QFETCH(QString, story);
        const Played played(story, true);
        QTEST(played.lints(), "rule");
        QCOMPARE(played.problems(), "");
    }

    void findsNoFaultInACorrectStream_data()
    {
        addColumns();
        add("empty strings", run(said("", "")), "assistant : ");
        add("version 1.1", run({}).replace("1.0", "1.1"));
        add("a whole timestamp with a point", run(said("m", "Hi", "timestamp:5.0")), justHi);
        add("a message reopened", run(said("m", "H") + said("m", "i")), justHi);
        add("half an emoji in each delta", run(said("m", "\\ud83d") + said("m", "\\ude80")),
            "assistant m: 🚀");
        add("an error alone", "RUN_ERROR message:'No';", "", "error");
        add("an error after the finish", run({}) + "RUN_ERROR message:'No';", "", "error");
        add("an error with all open",
            started() + step + subagent + opened("m", "Hi") + "RUN_ERROR message:'No';", justHi, "error");
        add("chunks that continue",
            run(chunk("messageId:'m',delta:'H'") + "RAW event:1;" + chunk("delta:'i'")), justHi);
        add("chunks of calls that alternate",
            run("TOOL_CALL_CHUNK toolCallId:'a',toolCallName:'look',delta:'{';"
                "TOOL_CALL_CHUNK toolCallId:'b',toolCallName:'look',delta:'{}';"
                "TOOL_CALL_CHUNK toolCallId:'a',toolCallName:'look',delta:'}';"),
            "assistant a [look {}] | assistant b [look {}]");
        add("a call that inherits its owner from history",
            run(snapshot("{id:'m',role:'assistant',subagentRunId:'s'}")
                + "TOOL_CALL_START toolCallId:'c',toolCallName:'look',parentMessageId:'m';"
                  "TOOL_CALL_END toolCallId:'c',subagentRunId:'s';"),
            "assistant m [look ]");
        add("a last frame with no blank line",
            started() + "!data: {type:'RUN_FINISHED',threadId:'t',runId:'r'};");
    }
    void findsNoFaultInACorrectStream()
    {
        QFETCH(QString, story);
        for (const bool strict : {false, true}) {
            const Played played(story, strict);
            QCOMPARE(played.problems() + played.lints(), "");
            QTEST(played.messages(), "messages");
            QTEST(played.outcome(), "outcome");
        }
    }

    void keepsAnEventWithAByteThatIsNotUtf8()
    {
        std::vector<Entry> journal = journalOf(run(said("m", "caf#")));
        for (Entry &entry : journal) {
            if (auto *data = std::get_if<Entry::Data>(&entry.content))
                std::ranges::replace(data->bytes, '#', '\xE9');
        }
        const Played played(journal, true);
        QCOMPARE(played.problems(), "frame-not-utf8");
        QCOMPARE(played.messages(), "assistant m: caf\uFFFD");
    }

    void foldsRepeatsOfAFaultAndPointsAtTheFirst()
    {
        Played played(run(said("a", "A", "colour:1") + said("b", "B", "colour:2")));
        const std::vector<Problem> problems = played.replay().summary().problems;
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems.front().count, 2);
        QCOMPARE(problems.front().entry, 4U);
        QCOMPARE(problems.front().frame, jsonText("{type:'TEXT_MESSAGE_START',messageId:'a',colour:1}"));
    }

    void deliversNothingAfterAFatalRuleInStrictMode()
    {
        const Played played(run(hi + endStep + said("n", "More")) + "REQUEST;" + run(said("o", "Next")),
                            true);
        QCOMPARE(played.messages(), justHi + " | assistant o: Next");
        QCOMPARE(played.result()["runs"].at(0)["outcome"].string(), "rejected");
        QCOMPARE(played.outcome(), "success");
    }
};

SIGHTGLASS_TEST(CheckerTest)
#include "checker_test.moc"
