#include "core/debugger/call_details.h"
#include "core/debugger/sharing.h"
#include "core/debugger/spending.h"
#include "core/events/message.h"
#include "core/journal/input_file.h"
#include "core/journal/recording.h"
#include "tests/core/debugger/timelines.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Each frame is loose JSON, after its SSE name and a space if it has one. They come 10 ms apart.
std::vector<Entry> captureOf(const QStringList &frames, bool isLines = false)
{
    std::vector<Entry> journal;
    if (isLines)
        journal = {{990, 1, Entry::Request{.method = "POST"}}, {990, 1, Entry::Response{200}}};
    for (const QString &frame : frames) {
        const bool isNamed = frame.front().isLetter();
        const std::string data = json(isNamed ? frame.section(' ', 1) : frame).serialize();
        std::string event = isNamed ? "event: " + frame.section(' ', 0, 0).toStdString() + '\n' : "";
        event.append("data: ").append(data).append("\n\n");
        journal.push_back(
            {1000.0 + 10 * double(journal.size()), 1, Entry::Data{isLines ? data + '\n' : event}});
    }
    journal.push_back({journal.back().at, 1, Entry::End{}});
    return journal;
}

QString countsOf(const Usage &usage)
{
    const auto count = [](const std::optional<int64_t> &tokens) {
        return tokens ? QString::number(*tokens) : "?";
    };
    const auto part = [&](const char *name, const std::optional<int64_t> &tokens) {
        return tokens ? name + count(tokens) : "";
    };
    QString text = count(usage.inputTokens) + '>' + count(usage.outputTokens)
                 + part(" c", usage.cachedInputTokens) + part(" w", usage.cacheWriteInputTokens)
                 + part(" r", usage.reasoningTokens);
    for (const auto &[currency, amount] : usage.cost)
        text += QString(" %1%2").arg(amount).arg(QString::fromStdString(currency));
    return text;
}

QString wordsOf(const Json &message)
{
    std::string words = textOf(message["content"]);
    for (const Json &call : message["toolCalls"].items())
        words += call["function"]["name"].string() + "()";
    return QString::fromStdString(words);
}

/// Each as "model@step counts: output".
QString callsOf(const Timeline &timeline)
{
    QStringList calls;
    for (const ModelCallRecord &call : timeline.modelCalls()) {
        const Span &span = timeline.spans()[call.span];
        QStringList output;
        for (const Json &message : outputOf(timeline, call))
            output << wordsOf(message);
        calls << QString::fromStdString(call.model + (span.kind == Span::Kind::Run ? "" : '@' + span.name))
                     + ' ' + countsOf(*call.usage) + (call.hasFailed ? "! " : ": ") + output.join(',');
        calls.last() = calls.last().trimmed();
    }
    return calls.join(" | ");
}

/// New messages have a plus, and those that were dropped are counted.
QString describe(const CallInput &input)
{
    QStringList words{input.isReported ? "reported" : "rebuilt"};
    for (size_t index = 0; index < input.messages.size(); ++index)
        words << (input.isNew[index] ? "+" : "") + wordsOf(input.messages[index]);
    if (input.droppedCount > 0)
        words << QString("-%1").arg(input.droppedCount);
    return words.join(' ');
}

QString report(const QString &members)
{
    return "CUSTOM name:'sightglass.modelCall',value:{" + members + "};";
}

QString asks(const QString &messages, const QString &members = {})
{
    return "REQUEST " + members + "messages:[" + messages + "];";
}

QString user(const QString &text)
{
    return "{id:'" + text + "',role:'user',content:'" + text + "'}";
}

// LangGraph.

const QString human = "{type:'human',id:'u',content:'Hi'}";

QString tokens(int input, int output, const QString &more = {})
{
    return QString("usage_metadata:{input_tokens:%1,output_tokens:%2%3}").arg(input).arg(output).arg(more);
}

QString ai(const QString &id, const QString &text, const QString &members)
{
    return "{type:'ai',id:'" + id + "',content:'" + text + "'," + members + '}';
}

QString inNode(const QString &node)
{
    return "{ls_model_name:'m',langgraph_checkpoint_ns:'" + node + ":1'}";
}

QString chunk(const QString &node, const QString &id, const QString &text,
              const QString &members = "name:null")
{
    return "messages [" + ai(id, text, members) + ',' + inNode(node) + ']';
}

QString callback(const QString &stage, const QString &data, const QString &tags = {})
{
    return "{event:'on_chat_model_" + stage + "',run_id:'k',tags:[" + tags + "],metadata:" + inNode("n")
         + ",data:{" + data + "}}";
}

const QString given = "input:{messages:[[{type:'system',content:'Be'}," + human + "]]}";

} // namespace

class ModelCallsTest : public QObject
{
    Q_OBJECT

private slots:
    void findsCallsAmongEvents_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("calls");
        QTest::addColumn<QString>("total");
        const QString paused = "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',toolCallId:'a'}]}";
        QTest::newRow("a result ends one")
            << run(thought("t", "Hm") + said("m", "A") + called("a") + called("b") + returned("a")
                   + returned("b") + said("n", "B"))
            << "?>?: Hm,A,look(),look() | ?>?: B" << "?>?";
        QTest::newRow("one message id for all")
            << run(said("m", "A") + called("a", "{}", "parentMessageId:'m'") + returned("a")
                   + called("b", "{}", "parentMessageId:'m'"))
            << "?>?: A,look() | ?>?: look()" << "?>?";
        QTest::newRow("the run's count is that of its only call")
            << run(said("m", "A"), "usage:[{model:'x',inputTokens:3,outputTokens:1}]") << "x 3>1: A" << "3>1";
        QTest::newRow("and of neither of two")
            << run(said("m", "A") + said("n", "B"), "usage:[{model:'x',inputTokens:3,outputTokens:1}]")
            << "x ?>?: A | x ?>?: B" << "3>1";
        QTest::newRow("an approved call that is streamed again")
            << run(called("a"), paused) + "REQUEST;" + run(called("a") + returned("a") + said("m", "A"))
            << "?>?: look() | ?>?: A" << "?>?";
        QTest::newRow("a count that grows, and the ending that repeats it") << run(
            report("id:'k',model:'x',usage:{inputTokens:5,outputTokens:1}") + said("m", "A")
                + report(
                    "id:'k',usage:{inputTokens:5,outputTokens:2,reasoningTokens:1,cost:0.5,currency:'EUR'}"),
            "usage:[{inputTokens:5,outputTokens:2}]") << "x 5>2 r1 0.5EUR: A"
                                                                            << "5>2 r1 0.5EUR";
        const QString once = run(said("m", "A") + report("id:'m',usage:{inputTokens:5,outputTokens:1}"),
                                 "usage:[{inputTokens:5,outputTokens:1}]");
        QTest::newRow("a history that is sent again")
            << once + "REQUEST;" + once << "5>1: A | 5>1: A" << "5>1";
        QTest::newRow("a run that breaks off keeps its count")
            << started() + said("m", "A") + report("id:'m',usage:{inputTokens:5}") + opened("n", "B")
                   + "LOST;"
            << "5>?: A | ?>?! B" << "5>?";
        const auto costs = [](const char *sum) {
            return run(QString("CUSTOM name:'sightglass.context',value:{currency:'USD',cost:%1};").arg(sum))
                 + "REQUEST;";
        };
        QTest::newRow("a cost so far, from an agent that starts again")
            << costs("1") + costs("3") + costs("0.5") << "" << "?>? 3.5USD";
        QTest::newRow("LangChain's callbacks as RAW")
            << run("STEP_STARTED stepName:'n';RAW event:" + callback("start", given) + ';' + said("m", "A")
                   + "RAW event:" + callback("end", "output:" + ai("m", "A", tokens(4, 2)))
                   + ";STEP_FINISHED stepName:'n';")
            << "m@n 4>2: A" << "4>2";
    }

    void findsCallsAmongEvents()
    {
        QFETCH(QString, story);
        QTEST(callsOf(timelineOfStory(story)), "calls");
        QTEST(countsOf(Played(story).replay().summary().threadUsage), "total");
    }

    void countsEachCallOnce_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<QStringList>("frames");
        QTest::addColumn<QString>("calls");
        QTest::addColumn<QString>("total");
        const QString saved = ai("a", "AB", tokens(4, 2));
        const QString old = ai("o", "Old", tokens(90, 9));
        QTest::newRow("in every mode, and from a subgraph")
            << "langgraph"
            << QStringList{"values {messages:[" + old + ',' + human + "]}",
                           "events " + callback("start", given),
                           chunk("n", "a", "A", tokens(4, 1)),
                           "events " + callback("stream", "chunk:" + ai("a", "A", tokens(4, 1))),
                           chunk("n", "a", "B", tokens(0, 1)),
                           "events " + callback("end", "output:" + saved),
                           "updates|n:1 {inner:{messages:[" + saved + "]}}",
                           "updates {n:{messages:[" + old + ',' + human + ',' + saved + "]}}",
                           "values {messages:[" + old + ',' + human + ',' + saved + "]}"}
            << "m@n 4>2: AB" << "4>2";
        QTest::newRow("copied into a message of the node's")
            << "langgraph"
            << QStringList{chunk("n", "a", "AB", tokens(4, 2)),
                           "updates {n:{messages:[" + ai("b", "AB", tokens(4, 2)) + "]}}"}
            << "m@n 4>2: AB" << "4>2";
        QTest::newRow("after a checkpoint, in a step")
            << "langgraph"
            << QStringList{"checkpoints {id:'p',step:0}", "values {messages:[" + human + "]}",
                           "tasks {id:'1',name:'n'}", chunk("n", "a", "AB", tokens(4, 2)),
                           "values {messages:[" + human + ',' + saved + "]}"}
            << "m@n 4>2: AB" << "4>2";
        QTest::newRow("nodes side by side")
            << "langgraph"
            << QStringList{chunk("p", "a", "A"), chunk("q", "b", "X"), chunk("p", "a", "B", tokens(1, 2)),
                           chunk("q", "b", "Y", tokens(3, 4))}
            << "m@p 1>2: AB | m@q 3>4: XY" << "4>6";
        QTest::newRow("only in values, as Python's OpenAI adapter has it")
            << "langgraph"
            << QStringList{"values {messages:[" + old + ',' + human + "]}",
                           "values {messages:[" + old + ',' + human + ','
                               + ai("a", "A",
                                    tokens(9, 5,
                                           ",input_token_details:{flex:6,flex_cache_read:3},output_token_"
                                           "details:{flex_reasoning:2}")
                                        + ",response_metadata:{model_name:'x',cost:0.25}")
                               + "]}"}
            << "x 9>5 c3 r2 0.25USD: A" << "9>5 c3 r2 0.25USD";
        QTest::newRow("hidden from the chat")
            << "langgraph"
            << QStringList{"events " + callback("start", given, "'nostream'"),
                           "events " + callback("end", "output:" + saved, "'nostream'")}
            << "m@n 4>2: AB" << "4>2";
        QTest::newRow("failing before its first token")
            << "langgraph"
            << QStringList{"events " + callback("start", given), "error {error:'E',message:'Too long'}"}
            << "m@n ?>?!" << "?>?";
        const auto v3 = [](const QString &data) {
            return "{type:'event',method:'messages',params:{namespace:['n:1'],data:{" + data + "}}}";
        };
        QTest::newRow("Python's v3 stream")
            << "langgraph"
            << QStringList{v3("event:'message-start',role:'ai',id:'a',metadata:{model:'x'}"),
                           v3("event:'content-block-delta',index:0,delta:{type:'text-delta',text:'A'}"),
                           v3("event:'usage',usage:{input_tokens:4,output_tokens:1}"),
                           v3("event:'message-finish',usage:{input_tokens:4,output_tokens:2,input_token_"
                              "details:{cache_creation:1}}")}
            << "x@n 4>2 w1: A" << "4>2 w1";

        const QString counts =
            "{promptTokenCount:20,candidatesTokenCount:3,thoughtsTokenCount:2,cachedContentTokenCount:8}";
        const auto adk = [&](const QString &id, const QString &part, const QString &more = {}) {
            return "{id:'" + id + "',author:'a',invocationId:'i',modelVersion:'g',usageMetadata:" + counts
                 + ",content:{role:'model',parts:[" + part + "]}" + more + '}';
        };
        const QString stop = ",finishReason:'STOP'";
        QTest::newRow("ADK repeats it")
            << "adk"
            << QStringList{adk("1", "{text:'A'}"), adk("2", "{functionCall:{id:'c',name:'t'}}", stop),
                           adk("3", "", stop)}
            << "g@a 20>5 c8 r2: A,t()" << "20>5 c8 r2";
        QTest::newRow("ADK in a loop")
            << "adk" << QStringList{adk("1", "{text:'A'}", stop), adk("2", "{text:'B'}", stop)}
            << "g@a 20>5 c8 r2: A | g@a 20>5 c8 r2: B" << "40>10 c16 r4";
        const auto a2a = [&](const QString &id, const QString &part) {
            return "{kind:'artifact-update',taskId:'t',contextId:'c',lastChunk:true,artifact:{artifactId:'"
                 + id + "',parts:[" + part + "]},metadata:{adk_author:'a',adk_usage_metadata:" + counts
                 + "}}";
        };
        QTest::newRow("and does so over A2A")
            << "a2a"
            << QStringList{a2a("1", "{kind:'text',text:'A'}"),
                           a2a("2", "{kind:'data',data:{id:'c',name:'t',args:{}},metadata:{adk_type:'"
                                    "function_call'}}")}
            << "20>5 c8 r2: A,t()" << "20>5 c8 r2";

        const auto step = [](const QString &text, const QString &metadata) {
            return QStringList{"{type:'start-step'}",
                               "{type:'text-start',id:'0'}",
                               "{type:'text-delta',id:'0',delta:'" + text + "'}",
                               "{type:'text-end',id:'0'}",
                               "{type:'finish-step'}",
                               "{type:'message-metadata',messageMetadata:{" + metadata + "}}"};
        };
        QTest::newRow("the AI SDK's steps")
            << "ai-sdk"
            << step("A",
                    "model:'x',usage:{inputTokens:4,outputTokens:1,inputTokenDetails:{cacheReadTokens:2}}")
                   + step("B", "usage:{inputTokens:6,outputTokens:2}") + QStringList{"{type:'finish'}"}
            << "x 4>1 c2: A | x 6>2: B" << "10>3 c2";
        QTest::newRow("and its total after the last")
            << "ai-sdk"
            << step("A", "") + step("B", "usage:{inputTokens:10,outputTokens:3}")
                   + QStringList{"{type:'finish'}"}
            << "?>?: A | ?>?: B" << "10>3";

        const auto claude = [](const QString &id, const QString &call, const QString &block, int output) {
            return QString("{type:'assistant',uuid:'%1',timestamp:'2026-01-01T00:00:0%1Z',message:{id:'%2',"
                           "model:'c',content:[%3],usage:{"
                           "input_tokens:1,cache_read_input_tokens:10,cache_creation_input_tokens:2,output_"
                           "tokens:%4}}}")
                .arg(id, call, block)
                .arg(output);
        };
        QTest::newRow("the lines of a Claude Code session")
            << "mngr"
            << QStringList{claude("1", "k", "{type:'text',text:'A'}", 1),
                           claude("2", "k", "{type:'tool_use',id:'c',name:'t',input:{}}", 5),
                           claude("3", "l", "{type:'text',text:'B'}", 2),
                           "{type:'result',subtype:'success',total_cost_usd:0.75}"}
            << "c 13>5 c10 w2: A,t() | c 13>2 c10 w2: B" << "26>7 c20 w4 0.75USD";
        QTest::newRow("an ACP turn")
            << "acp"
            << QStringList{"{jsonrpc:'2.0',id:3,method:'session/"
                           "prompt',params:{sessionId:'s',prompt:[{type:'text',text:'Hi'}]}}",
                           "{jsonrpc:'2.0',method:'session/"
                           "update',params:{sessionId:'s',update:{sessionUpdate:'agent_message_chunk',"
                           "content:{type:'text',text:'A'}}}}",
                           "{jsonrpc:'2.0',id:3,result:{stopReason:'end_turn',usage:{inputTokens:4,"
                           "outputTokens:2,cachedReadTokens:3,thoughtTokens:1,totalTokens:10},"
                           "_meta:{quota:{model_usage:[{model:'g'}]}}}}"}
            << "g 7>3 c3 r1: A" << "7>3 c3 r1";
    }

    void countsEachCallOnce()
    {
        QFETCH(QString, protocol);
        QFETCH(QStringList, frames);
        const std::string name = protocol.toStdString();
        const std::vector<Entry> journal = captureOf(frames, protocol == "mngr" || protocol == "acp");
        QTEST(callsOf(timelineOf(name, journal)), "calls");
        QTEST(countsOf(Played(journal, false, name).replay().summary().threadUsage), "total");

        const Result<SharedCopy> copy =
            sharedCopyOf(name, {}, MemoryJournal(journal), SharedCopy::Content::Masked);
        const std::string masked = *FileReader(*copy->file).read({});
        QVERIFY(masked.find("Old") == std::string::npos && masked.find("Be\\\"") == std::string::npos);
        QTEST(countsOf(Played(entriesOf(parseRecording(masked)), false, name).replay().summary().threadUsage),
              "total");
    }

    void tellsWhatWentIn_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QStringList>("inputs");
        QTest::newRow("a result is new")
            << asks(user("Q")) + run(thought("t", "Hm") + called("a") + returned("a") + said("m", "A"))
            << QStringList{"rebuilt +Q", "rebuilt Q +look() +ok"};
        QTest::newRow("a summary takes the history's place")
            << asks(user("Q")) + run(said("m", "A") + snapshot(user("S")) + said("n", "B"))
            << QStringList{"rebuilt +Q", "rebuilt +S -1"};
        const auto turn = [](const QString &id, const QString &parent) {
            return "REQUEST parentRunId:'" + parent + "';" + started(id)
                 + said('q' + id, 'Q' + id, "role:'user'") + said('a' + id, 'A' + id) + finished({}, id);
        };
        QTest::newRow("another attempt has not seen the first")
            << turn("1", "") + turn("2", "1") + turn("3", "1") + turn("4", "2")
            << QStringList{"rebuilt +Q1", "rebuilt Q1 +A1 +Q2", "rebuilt Q1 +A1 +Q3",
                           "rebuilt Q1 A1 Q2 +A2 +Q4"};
        QTest::newRow("reported, under other ids")
            << asks(user("Hi"))
                   + run(said("m", "A") + "RAW event:" + callback("start", given) + ';'
                         + report("id:'l',input:[" + user("Hi") + ']'))
            << QStringList{"rebuilt +Hi", "reported +Be Hi", "reported Hi -1"};
    }

    void tellsWhatWentIn()
    {
        QFETCH(QString, story);
        QFETCH(QStringList, inputs);
        const Timeline timeline = timelineOfStory(story);
        QCOMPARE(qsizetype(timeline.modelCalls().size()), inputs.size());
        CallInputs found(timeline);
        // In every order, and with no time to spare, since each answer builds on the one before.
        for (const ModelCallRecord &one : timeline.modelCalls()) {
            for (const ModelCallRecord &other : timeline.modelCalls()) {
                QCOMPARE(describe(*found.of(one, QDeadlineTimer::Forever)), inputs[one.index]);
                std::optional<CallInput> input;
                while (!input)
                    input = found.of(other, QDeadlineTimer(0));
                QCOMPARE(describe(*input), inputs[other.index]);
            }
        }
    }

    void timesACallFromWhatItWaitedFor()
    {
        // Each line of a story takes a millisecond.
        const QString more = "TEXT_MESSAGE_CONTENT messageId:'m',delta:'.';";
        const Timeline timeline = timelineOfStory(
            run(called("a") + returned("a") + "STEP_STARTED stepName:'s';" + opened("m", "A") + more + more
                + "TEXT_MESSAGE_END messageId:'m';" + "STEP_FINISHED stepName:'s';"
                + report("id:'k',times:{startedAt:100,firstTokenAt:130,endedAt:190}")));
        const CallTimes estimated = timesOf(timeline, timeline.modelCalls().at(1));
        QVERIFY(estimated.isEstimate && estimated.toFirstToken == 2 && estimated.duration == 4);
        const CallTimes reported = timesOf(timeline, timeline.modelCalls().at(2));
        QVERIFY(!reported.isEstimate && reported.toFirstToken == 30 && reported.duration == 90);
    }

    void pricesWhatHasNoCostOfItsOwn()
    {
        const auto step = [](const QString &name, const QString &members) {
            return "STEP_STARTED stepName:'" + name + "';" + report("id:'" + name + "'," + members)
                 + "STEP_FINISHED stepName:'" + name + "';";
        };
        const QString million = "usage:{inputTokens:1000000,cachedInputTokens:500000,outputTokens:1000000";
        const Timeline timeline =
            timelineOfStory(run(step("a", "model:'x'," + million + '}')
                                + step("b", "model:'x'," + million + ",cost:1,currency:'USD'}")
                                + step("c", "model:'x-mini'," + million + '}') + step("d", "model:'x'")));
        const Prices prices = Prices::fromJson(json("{models:{x:{input:2,cachedInput:1,output:10}}}"));
        QVERIFY(Prices::fromJson(prices.toJson()) == prices);
        QStringList spent;
        for (const Span &span : timeline.spans()) {
            const Spending spending = spendingOf(timeline, span, prices);
            spent << countsOf({.cost = spending.usage.cost}).mid(4) + (spending.isEstimate ? "~" : "")
                         + (spending.lacksCost ? "+" : "") + (spending.lacksTokens ? "?" : "");
        }
        QCOMPARE(spent, (QStringList{"12.5USD~+?", "11.5USD~", "1USD", "+", "+?"}));
    }

    void givesAToolItsSpan_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("spans");
        const QString asked = run(called("a", "{`n`:1}"),
                                  "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',toolCallId:'a'}]}")
                            + "REQUEST;";
        const QString holder = "{id:'a',role:'assistant',toolCalls:[{id:'a',type:'function',function:{name:'"
                               "look',arguments:'{}'}}]},";
        const QString failure =
            snapshot(holder + "{id:'r',role:'tool',toolCallId:'a',content:'No',error:'No'}");
        QTest::newRow("approved") << asked
                                         + run("STEP_STARTED stepName:'s';RAW event:1;" + returned("a")
                                               + "STEP_FINISHED stepName:'s';")
                                  << R"(look 2 {"n":1} ok | look 2 {"n":1} ok)";
        QTest::newRow("failed") << run(
            called("a")
            + "TOOL_CALL_RESULT "
              "messageId:'r',toolCallId:'a',content:'No',metadata:{sightglass:{failed:true}};")
                                << "red look 3 {} No";
        QTest::newRow("failed, says a snapshot")
            << run(called("a") + returned("a", "No") + failure) << "red look 3 {} No";
        QTest::newRow("approved and failed, says only a snapshot")
            << asked + run(failure) << "look 2 {} No | red look 2 {} No";
        QTest::newRow("an old result in a snapshot")
            << run(called("a") + returned("a", "No")) + "REQUEST;" + run(failure) << "look 3 {} No";
    }

    void givesAToolItsSpan()
    {
        QFETCH(QString, story);
        const Timeline timeline = timelineOfStory(story);
        QStringList spans;
        for (const Span &span : timeline.spans()) {
            if (span.kind != Span::Kind::Tool)
                continue;
            const std::optional<Row> row = rowOfTool(timeline, span);
            QVERIFY(row && row->as<ToolRow>()->result);
            spans << QString::fromStdString((span.hasFailed ? "red " : "") + span.name + ' '
                                            + std::to_string(span.last - span.since) + ' ' + row->text.read()
                                            + ' ' + row->as<ToolRow>()->result->read());
        }
        QTEST(spans.join(" | "), "spans");
    }

    void theResultHasUsageDurationsAndTheThread()
    {
        const Json result =
            Played(run(said("m", "A"), "usage:[{inputTokens:3,outputTokens:1}]") + "REQUEST;" + run({}))
                .result();
        QCOMPARE(result["threadId"].string(), "t");
        QCOMPARE(result["usage"].serialize(), jsonText("{inputTokens:3,outputTokens:1,totalTokens:4}"));
        QCOMPARE(result["durationMs"].toInteger(), 9);
        QCOMPARE(result["runs"].at(0)["timeToFirstTextMs"].toInteger(), 4);
        QCOMPARE(result["runs"].at(1).serialize(),
                 jsonText("{id:'r',parent:'r',outcome:'success',durationMs:3}"));
    }
};

SIGHTGLASS_TEST(ModelCallsTest)
#include "model_calls_test.moc"
