#include "tests/core/langgraph/frames.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Frames = std::vector<std::string>;

std::string block(const std::string &stage, int index, const std::string &json, const std::string &call = "a")
{
    return "messages|n:1 {'event':'content-block-" + stage + "','run_id':'" + call + "','index':"
         + std::to_string(index) + (stage == "delta" ? ",'delta':" : ",'content':") + json + '}';
}

std::string chunk(const std::string &members, const std::string &metadata = {})
{
    return "messages [{'type':'ai','id':'m'," + members + "},{" + metadata
         + "'langgraph_checkpoint_ns':'n:1'}]";
}

Json replayOf(std::string_view protocol, const std::string &bytes, ReplayOptions options,
              QRandomGenerator *cuts = nullptr)
{
    Replay replay(protocol, std::move(options));
    for (size_t start = 0, size = bytes.size(); start < bytes.size(); start += size) {
        size = cuts ? cuts->bounded(1, 700) : size;
        replay.push({0, 1, Entry::Data{bytes.substr(start, size)}});
    }
    replay.finish();
    return replay.result();
}

} // namespace

class LangGraphDecodingTest : public QObject
{
    Q_OBJECT

private slots:
    void v3BlocksBecomeEvents_data()
    {
        QTest::addColumn<Frames>("frames");
        QTest::addColumn<QStringList>("events");
        QTest::newRow("text in the start block")
            << Frames{block("start", 0, "{'type':'text','text':'A'}"),
                      block("delta", 0, "{'type':'text-delta','text':''}"),
                      block("finish", 0, "{'type':'text','text':'A'}"),
                      block("finish", 1, "{'type':'text','text':'B'}")}
            << QStringList{"TEXT_MESSAGE_START m", "TEXT_MESSAGE_CONTENT m A", "TEXT_MESSAGE_CONTENT m B",
                           "TEXT_MESSAGE_END m"};
        QTest::newRow("text at the index of reasoning")
            << Frames{block("start", 0, "{'type':'thinking','thinking':'Hm'}"),
                      block("delta", 0, "{'type':'text-delta','text':'A'}"),
                      block("delta", 0, "{'type':'block-delta','fields':{'signature':'s'}}")}
            << QStringList{"REASONING_START m-reasoning-0",
                           "REASONING_MESSAGE_START m-reasoning-0",
                           "REASONING_MESSAGE_CONTENT m-reasoning-0 Hm",
                           "REASONING_MESSAGE_END m-reasoning-0",
                           "REASONING_END m-reasoning-0",
                           "TEXT_MESSAGE_START m",
                           "TEXT_MESSAGE_CONTENT m A",
                           "REASONING_ENCRYPTED_VALUE m-reasoning-0 s",
                           "TEXT_MESSAGE_END m"};
        QTest::newRow("redacted thinking")
            << Frames{block("start", 0,
                            "{'type':'non_standard','value':{'type':'redacted_thinking','data':'x'}}"),
                      block("start", 1, "{'type':'text','text':'A'}")}
            << QStringList{"TEXT_MESSAGE_START m", "TEXT_MESSAGE_CONTENT m A", "TEXT_MESSAGE_END m",
                           "REASONING_ENCRYPTED_VALUE m x"};
        QTest::newRow("arguments before the name")
            << Frames{block("delta", 2, "{'type':'tool-call-delta','args':'[1'}"),
                      block("delta", 2,
                            "{'type':'block-delta','fields':{'type':'tool_call_chunk','name':'f'}}"),
                      block("delta", 2, "{'type':'tool-call-delta','args':']'}")}
            << QStringList{"TOOL_CALL_START tc-2 f m", "TOOL_CALL_ARGS tc-2 [1", "TOOL_CALL_ARGS tc-2 ]",
                           "TOOL_CALL_END tc-2"};
        QTest::newRow("cumulative arguments")
            << Frames{block("start", 0, "{'type':'tool_call_chunk','id':'c','name':'f','args':'['}"),
                      block("delta", 0, "{'type':'block-delta','fields':{'args':'[1'}}"),
                      block("delta", 0, "{'type':'block-delta','fields':{'args':'[1]'}}")}
            << QStringList{"TOOL_CALL_START c f m", "TOOL_CALL_ARGS c [", "TOOL_CALL_ARGS c 1",
                           "TOOL_CALL_ARGS c ]", "TOOL_CALL_END c"};
        QTest::newRow("a call that only finishes, and its result")
            << Frames{block("finish", 0, "{'type':'tool_call','id':'c','name':'f','args':{'a':1}}"),
                      "tools "
                      "{'event':'tool-finished','tool_call_id':'c','output':{'content':[{'type':'text','text'"
                      ":'A'},{'b':2}]}}"}
            << QStringList{"TOOL_CALL_START c f m", "TOOL_CALL_ARGS c {'a':1}", "TOOL_CALL_END c",
                           "TOOL_CALL_RESULT c-result c A{'b':2}"};
        QTest::newRow("two models in one task")
            << Frames{"messages|n:1 {'event':'message-start','message_id':'k','run_id':'b'}",
                      block("delta", 0, "{'type':'text-delta','text':'B'}", "b"),
                      block("delta", 0, "{'type':'text-delta','text':'A'}")}
            << QStringList{"TEXT_MESSAGE_START k",     "TEXT_MESSAGE_CONTENT k B", "TEXT_MESSAGE_START m",
                           "TEXT_MESSAGE_CONTENT m A", "TEXT_MESSAGE_END m",       "TEXT_MESSAGE_END k"};
        QTest::newRow("a tool's message is no text")
            << Frames{"messages|n:1 {'event':'message-start','id':'t','role':'tool','run_id':'a'}",
                      block("delta", 0, "{'type':'text-delta','text':'A'}")}
            << QStringList{};
    }

    void v3BlocksBecomeEvents()
    {
        QFETCH(Frames, frames);
        frames.insert(frames.begin(), "messages|n:1 {'event':'message-start','id':'m','run_id':'a'}");
        frames.emplace_back("lifecycle {'event':'completed'}");
        Journal journal;
        QCOMPARE(each(journal.startV3().stream(v3Frames(frames, 2)).finish()["problems"], "rule"), "");
        QTEST(journal.events({"TEXT", "REASONING", "TOOL"}), "events");
    }

    void runStreamFramesBecomeEvents_data()
    {
        QTest::addColumn<Frames>("frames");
        QTest::addColumn<QStringList>("events");
        QTest::newRow("calls that share an index")
            << Frames{chunk("'tool_call_chunks':[{'index':0,'id':'c','name':'f','args':'1'}],'tool_calls':[{'"
                            "id':'c','args':{}}]"),
                      chunk("'tool_call_chunks':[{'index':0,'id':'d','name':'g','args':'2'},{'index':0,'args'"
                            ":'3'}]")}
            << QStringList{"TOOL_CALL_START c f m", "TOOL_CALL_ARGS c 1", "TOOL_CALL_START d g m",
                           "TOOL_CALL_ARGS d 2",    "TOOL_CALL_ARGS d 3", "TOOL_CALL_END c",
                           "TOOL_CALL_END d"};
        QTest::newRow("a whole message")
            << Frames{"values {'messages':[]}",
                      chunk("'content':'A','tool_calls':[{'id':'c','name':'f','args':{}}]"),
                      "updates {'t':{'messages':[{'type':'tool','tool_call_id':'x','content':'Old'}]}}",
                      "messages [{'type':'tool','id':'t','tool_call_id':'c','content':'R'},{}]",
                      "tools {'event':'on_tool_end','toolCallId':'c','output':{'content':'R'}}"}
            << QStringList{"STATE_SNAPSHOT {}",     "TEXT_MESSAGE_START m",  "TEXT_MESSAGE_CONTENT m A",
                           "TOOL_CALL_START c f m", "TOOL_CALL_ARGS c {}",   "TOOL_CALL_END c",
                           "TEXT_MESSAGE_END m",    "TOOL_CALL_RESULT t c R"};
        const std::string callback =
            "events {'event':'on_chat_model_stream','run_id':'a','data':{'chunk':{'type':'AIMessageChunk',";
        QTest::newRow("tokens in two modes")
            << Frames{chunk("'content':'A'"), callback + "'id':'m','content':'A'}}}",
                      callback + "'id':'run-a','content':'B'}}}", chunk("'content':'B'")}
            << QStringList{"TEXT_MESSAGE_START m", "TEXT_MESSAGE_CONTENT m A", "TEXT_MESSAGE_CONTENT m B",
                           "TEXT_MESSAGE_END m"};
        QTest::newRow("switched off")
            << Frames{chunk("'content':'A'", "'emit-messages':false,")} << QStringList{};
        const std::string manual =
            "custom {'name':'copilotkit_manually_emit_message','payload':{'message_id':'k','message':'A'}}";
        QTest::newRow("custom events")
            << Frames{"custom {'name':'a.b','payload':1}", "custom {'name':'a.flat','n':2}", "custom 'bare'",
                      "custom {'name':'on_interrupt','payload':3}", manual}
            << QStringList{"CUSTOM a.b 1",
                           "CUSTOM a.flat {'n':2}",
                           "CUSTOM langgraph.custom bare",
                           "CUSTOM langgraph.on_interrupt 3",
                           "TEXT_MESSAGE_START k",
                           "TEXT_MESSAGE_CONTENT k A",
                           "TEXT_MESSAGE_END k",
                           "CUSTOM sightglass.aside {'messageId':'k'}"};
        QTest::newRow("state without repeats")
            << Frames{"values {'a':1,'b':1}", "values {'a':1,'b':1}", "values|s:1 {'a':9}",
                      "custom {'name':'manually_emit_state','payload':{'b':2}}", "values {'b':2}"}
            << QStringList{"STATE_SNAPSHOT {'a':1,'b':1}", "STATE_SNAPSHOT {'a':1,'b':2}",
                           "CUSTOM manually_emit_state {'b':2}", "STATE_SNAPSHOT {'b':2}",
                           "CUSTOM sightglass.output {'value':{'b':2}}"};
    }

    void runStreamFramesBecomeEvents()
    {
        QFETCH(Frames, frames);
        frames.emplace_back("end {'status':'success'}");
        Journal journal;
        QCOMPARE(journal.startRunStream().stream(runFrames(frames)).finish()["outcome"].string(), "success");
        QTEST(journal.events({"TEXT", "TOOL", "CUSTOM", "STATE"}), "events");
    }

    void aStepEndsWithItsLastTask()
    {
        Journal journal;
        journal.startV3().stream(
            v3Frames({"tasks {'id':'1','name':'a'}", "tasks {'id':'2','name':'a'}",
                      "tasks|a:1 {'id':'3','name':'inner'}", "tasks {'id':'1','name':'a','result':{}}",
                      "tasks {'id':'4','name':'b'}", "lifecycle|a:2 {'event':'completed'}",
                      "lifecycle {'event':'failed'}"},
                     2));
        QCOMPARE(journal.finish()["error"].string(), "Unknown error");
        QCOMPARE(journal.events({"STEP"}),
                 QStringList({"STEP_STARTED a", "STEP_STARTED b", "STEP_FINISHED a", "STEP_FINISHED b"}));
    }

    void whatAGraphEmitsByHandStaysInTheChatButNotInTheHistory()
    {
        const Json result =
            Journal()
                .startRunStream()
                .stream(runFrames(
                    {"custom {'name':'manually_emit_message','payload':{'message_id':'k','message':'A'}}",
                     "custom "
                     "{'name':'manually_emit_tool_call','payload':{'id':'c','name':'card','args':'{}'}}",
                     "values {'messages':[{'role':'user','id':'u','content':'Hi'}]}", "end {}"}))
                .finish();
        QCOMPARE(chatOf(result), QStringList({"text Hi", "text A", "tool card"}));
        QCOMPARE(each(result["messages"], "id"), "u");
    }

    void aReplacedMessageKeepsItsReasoningAndUsage()
    {
        const Json result =
            Journal()
                .startRunStream()
                .stream(runFrames(
                    {chunk(
                         "'content':[{'type':'reasoning','reasoning':'Hm'},{'type':'text','text':'Secret'}],"
                         "'usage_metadata':{'output_tokens':3}"),
                     "values "
                     "{'messages':[{'role':'user','id':'u','content':'Hi'},{'type':'ai','id':'m','content':'"
                     "Hidden'}]}",
                     "end {}"}))
                .finish();
        QCOMPARE(chatOf(result), QStringList({"text Hi", "reasoning Hm", "text Hidden"}));
        QCOMPARE(result["messages"].at(2)["metadata"]["usage_metadata"]["output_tokens"].digits(), "3");
    }

    void capturesReadTheSameHoweverTheyAreCutAndExported_data()
    {
        QTest::addColumn<int>("messages");
        QTest::newRow("v3-tool.sse") << 4;
        QTest::newRow("v3-subgraph-interrupt.sse") << 3;
        QTest::newRow("runs-parallel-tasks.sse") << 5;
    }

    void capturesReadTheSameHoweverTheyAreCutAndExported()
    {
        const std::string bytes =
            readFile(dataPath(QString("langgraph/") + QTest::currentDataTag())).toStdString();
        QCOMPARE(*protocolOf(*parseRecording(bytes)), "langgraph");

        std::string exported;
        const Json whole =
            replayOf("langgraph", bytes,
                     {.onEvent = [&](const Json &event) { exported += event.serialize() + '\n'; }});
        QCOMPARE(whole["outcome"].string(), "success");
        QCOMPARE(each(whole["problems"], "rule"), "");
        QTEST(int(whole["messages"].size()), "messages");
        const Json again = replayOf("ag-ui", exported, {.strict = true});
        for (const char *key : {"outcome", "messages", "state", "turns"})
            QCOMPARE(again[key].serialize(), whole[key].serialize());
        for (quint32 seed = 1; seed <= 5; ++seed) {
            QRandomGenerator cuts(seed);
            QCOMPARE(replayOf("langgraph", bytes, {}, &cuts).serialize(), whole.serialize());
        }
    }
};

SIGHTGLASS_TEST(LangGraphDecodingTest)
#include "decoding_test.moc"
