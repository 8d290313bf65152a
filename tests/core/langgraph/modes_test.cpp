#include "tests/core/langgraph/frames.h"
#include "tests/support/suite.h"

#include <QTemporaryFile>

using namespace sightglass;
using namespace sightglass::test;

// What other programs ask a server for. Real servers' streams in these modes are read in tests/interop.
namespace {

using Frames = std::vector<std::string>;
using How = Entry::End::How;

std::string message(const std::string &type, const std::string &id, const std::string &text,
                    const std::string &more = {})
{
    return "{" + more + "'type':'" + type + "','id':" + (id.empty() ? "null" : "'" + id + "'")
         + ",'content':'" + text + "'}";
}

std::string said(const std::string &id, const std::string &text)
{
    return message("ai", id, text);
}

std::string call(const std::string &id, const std::string &arguments = "{'a':1}")
{
    return message("ai", id, "", "'tool_calls':[{'id':'c','name':'f','args':" + arguments + "}],");
}

std::string result(const std::string &id, const std::string &text)
{
    return message("tool", id, text, "'tool_call_id':'c',");
}

std::string returned(const std::string &messages, const std::string &mode = "updates")
{
    return mode + " {'n':{'messages':" + messages + "}}";
}

std::string token(const std::string &text, const std::string &more = {})
{
    return "messages [" + message("AIMessageChunk", "m", text, more) + ",{'langgraph_checkpoint_ns':'n:1'}]";
}

std::string checkpoint(const std::string &next, const std::string &messages)
{
    return "debug {'type':'checkpoint','payload':{'next':" + next + ",'values':{'messages':" + messages
         + "}}}";
}

const std::string hi = message("human", "u", "Hi");
const std::string answered = "values {'messages':[" + hi + ',' + said("m", "A") + "]}";

Json replayOfFile(const std::string &bytes)
{
    const Recording recording = *parseRecording(test::quoted(bytes));
    Replay replay(*protocolOf(recording), {.journal = recording.journal});
    std::ignore = replay.playAll();
    return replay.result();
}

} // namespace

class LangGraphModesTest : public QObject
{
    Q_OBJECT

private slots:
    void eachMessageIsShownOnce_data()
    {
        QTest::addColumn<Frames>("frames");
        QTest::addColumn<QString>("chat");
        const auto row = [](const char *name, const Frames &frames, const char *chat) {
            QTest::newRow(name) << frames << chat;
        };
        row("short forms",
            {returned("[['ai','A'],{'role':'assistant','content':'B'}]"), returned("['ai','C']")},
            "text Hi|text A|text B|text C");
        row("two nodes that say the same without ids", {returned(said("", "A")), returned(said("", "A"))},
            "text Hi|text A|text A");
        row("a message without an id in two modes",
            {returned(said("", "A")),
             "tasks {'id':'1','name':'n','result':[['messages'," + said("", "A") + "]]}"},
            "text Hi|text A");
        row("streamed, and returned under another id", {token("A"), token("B"), returned(said("x", "AB"))},
            "text Hi|text AB");
        row("streamed, and returned changed", {token("A"), returned(said("m", "B"))}, "text Hi|text B");
        row("a subgraph's history, with turns that we missed",
            {returned(said("", "A"), "updates|s:1"),
             returned('[' + message("human", "u0", "Hi") + ',' + said("a0", "Old") + ',' + hi + ','
                      + said("a", "A") + ']')},
            "text Hi|text Old|text Hi|text A");
        row("a subagent's prompt", {returned(message("human", "p", "Look"), "updates|s:1")}, "text Hi");
        row("a node that speaks as the user", {returned(message("human", "p", "Again"))},
            "text Hi|text Again");
        row("a removal",
            {returned('[' + said("a", "A") + ',' + said("b", "B") + ']'),
             returned(message("remove", "a", ""))},
            "text Hi|text B");
        row("an overwrite",
            {returned(said("a", "A")), returned("{'value':[" + hi + ',' + said("b", "B") + "]}")},
            "text Hi|text B");
        row("serialised classes",
            {returned(
                "{'lc':1,'type':'constructor','id':['messages','AIMessage'],'kwargs':{'content':'A'}}")},
            "text Hi|text A");
        row("a task of the functional API", {"updates {'ask':" + said("a", "A") + '}'}, "text Hi|text A");
        row("partial, complete and returned",
            {"messages/complete [" + message("human", "other", "Hi") + ']',
             "messages/partial [" + said("m", "A") + ']', "messages/partial [" + said("m", "AB") + ']',
             "messages/complete [" + said("m", "AB") + ']', returned(said("m", "AB"))},
            "text Hi|text AB");
        row("partial that is no continuation",
            {"messages/partial [" + said("m", "A") + ']', "messages/partial [" + said("m", "B") + ']'},
            "text Hi|text B");
        row("a model that does not stream",
            {"events {'event':'on_chat_model_end','run_id':'1','data':{'output':" + said("m", "A") + "}}",
             "events {'event':'on_chat_model_end','run_id':'2','tags':['nostream'],'data':{'output':"
                 + said("k", "B") + "}}"},
            "text Hi|text A");
        row("checkpoints",
            {checkpoint("['n']", '[' + hi + ']'), checkpoint("[]", '[' + hi + ',' + said("m", "A") + ']')},
            "text Hi|text A");
    }

    void eachMessageIsShownOnce()
    {
        QFETCH(Frames, frames);
        frames.emplace_back("end {}");
        const Json shown = Journal().startRunStream().stream(runFrames(frames)).finish();
        QTEST(chatOf(shown).join('|'), "chat");
        QCOMPARE(each(shown["problems"], "rule"), "");
    }

    void partlyParsedArgumentsAreNeverSent()
    {
        Journal journal;
        journal.startRunStream().stream(
            runFrames({"messages/partial [" + call("m", "{'a':''}") + ']',
                       "messages/partial [" + call("m", "{'a':'xy'}") + ']',
                       "messages/complete [" + result("t", "R") + ']', "end {}"}));
        journal.finish();
        QCOMPARE(journal.events({"TOOL"}),
                 QStringList({"TOOL_CALL_START c f m", "TOOL_CALL_ARGS c {'a':'xy'}", "TOOL_CALL_END c",
                              "TOOL_CALL_RESULT t c R"}));
    }

    void aResumedRunOfUpdatesEditsAndAnswersItsCall()
    {
        Journal journal;
        journal.startRunStream()
            .stream(runFrames({returned(call("m")), "updates {'__interrupt__':[{'id':'i','value':'OK?'}]}"}))
            .end(How::Complete)
            .open("POST", "/runs/stream", "{'command':{'resume':true}}")
            .stream(runFrames({"metadata {'run_id':'r2'}", returned(call("m", "{'a':2}")),
                               returned(result("t", "R")),
                               "updates {'n':{'topic':'x','messages':" + said("a", "A") + "}}"}))
            .end(How::Complete);
        const Json shown = journal.finish();
        QCOMPARE(each(shown["runs"], "outcome"), "interrupt success");
        QCOMPARE(each(shown["messages"], "id"), "u m t a");
        QCOMPARE(shown["messages"].at(1)["toolCalls"].at(0)["function"]["arguments"].string(), R"({"a":2})");
        QCOMPARE(shown["state"].serialize(), R"({"topic":"x"})");
    }

    void aStreamWithNoEndFrameIsOverWhereItsFramesTell_data()
    {
        QTest::addColumn<Frames>("frames");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char *name, const Frames &frames, const char *outcome) {
            QTest::newRow(name) << frames << outcome;
        };
        row("an answer", {answered}, "success");
        row("a last chunk", {token("A"), token("", "'chunk_position':'last',")}, "success");
        row("nothing next", {checkpoint("[]", "[]")}, "success");
        row("a breakpoint", {"updates {'__interrupt__':[]}"}, "interrupt");
        row("an interrupt", {"values {'__interrupt__':[{'id':'i','value':1}]}"}, "interrupt");
        row("a cancel", {"error {'error':'UserInterrupt','message':'User interrupted the run'}"},
            "cancelled");
        row("a node is next", {checkpoint("['n']", "[]"), answered}, "truncated");
        row("a task is open", {answered, "tasks {'id':'1','name':'n'}"}, "truncated");
        row("in a message", {token("A")}, "truncated");
        row("before its node returns", {"values {}", token("A", "'chunk_position':'last',")}, "truncated");
        row("after a call", {returned(call("m"))}, "truncated");
        row("after the question", {"values {'messages':[" + hi + "]}"}, "truncated");
    }

    void aStreamWithNoEndFrameIsOverWhereItsFramesTell()
    {
        QFETCH(Frames, frames);
        const auto outcomeAfter = [&](const std::string &rest, How how) {
            const Json shown = Journal().startRunStream().stream(runFrames(frames) + rest).end(how).finish();
            return QString::fromStdString(shown["outcome"].string());
        };
        QTEST(outcomeAfter("", How::Complete), "outcome");
        const QString broken = frames.back().starts_with("error") ? "cancelled" : "truncated";
        QCOMPARE(outcomeAfter("", How::Lost), broken);
        QCOMPARE(outcomeAfter("event: values\ndata: {\"mess", How::Complete), broken);
    }

    void orWhereItsServerTells_data()
    {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("outcome");
        const QString state = "{'values':{'n':1},'checkpoint':{'checkpoint_id':'c'},'next':%1}";
        QTest::newRow("state") << "/state" << state.arg("[]") << "success";
        QTest::newRow("history") << "/history" << '[' + state.arg("[]") + ']' << "success";
        QTest::newRow("status") << "/runs/r" << "{'run_id':'r','status':'success'}" << "success";
        QTest::newRow("work is left") << "/state" << state.arg("['n']") << "truncated";
    }

    void orWhereItsServerTells()
    {
        QFETCH(QString, route);
        QFETCH(QString, reply);
        Journal journal;
        journal.startRunStream().stream(runFrames({"values {'n':1}"})).end(How::Complete);
        journal.exchange("GET", route.toStdString(), "", reply.toStdString());
        QTEST(QString::fromStdString(journal.finish()["outcome"].string()), "outcome");
    }

    void aGraphWithoutMessagesIsDoneIfItsServerWasSeenToCloseAfterAStep()
    {
        const auto outcomeOf = [](const Frames &frames) {
            return Journal()
                .open("POST", "/runs/stream", "{}")
                .stream(runFrames(frames))
                .end(How::Complete)
                .finish()["outcome"];
        };
        QCOMPARE(outcomeOf({"values {'n':1}", "values {'n':2}"}).string(), "success");
        QCOMPARE(outcomeOf({"updates {'a':{'n':2}}"}).string(), "success");
        QCOMPARE(outcomeOf({"values {'n':1}"}).string(), "truncated");
        QCOMPARE(replayOfFile(runFrames({"updates {'a':{'n':2}}"}))["outcome"].string(), "truncated");
    }

    void aStreamThatClosesAfterACancelIsNoSuccess()
    {
        Journal journal;
        journal.startRunStream()
            .stream(runFrames({answered}))
            .exchange("POST", "/runs/r/cancel", "", "", 202);
        QCOMPARE(journal.end(How::Complete).finish()["outcome"].string(), "cancelled");
    }

    void whatCannotBeUsedIsNamed_data()
    {
        QTest::addColumn<QString>("frame");
        QTest::addColumn<QString>("named");
        QTest::newRow("a new mode") << "thoughts {}" << "\"thoughts\"";
        QTest::newRow("a mode in another shape") << "messages {'text':'A'}" << "\"messages\"";
        QTest::newRow("a new kind of debug frame") << "debug {'type':'span'}" << "\"span\"";
        QTest::newRow("a streamed block")
            << "messages [{'type':'ai','id':'m','content':[{'type':'audio'}]},{}]"
            << "\"audio\"";
        QTest::newRow("a saved block") << "values {'messages':[{'type':'ai','content':[{'type':'image'}]}]}"
                                       << "\"image\"";
    }

    void whatCannotBeUsedIsNamed()
    {
        QFETCH(QString, frame);
        QFETCH(QString, named);
        const Json problems = Journal()
                                  .startRunStream()
                                  .stream(runFrames({frame.toStdString(), "end {}"}))
                                  .finish()["problems"];
        QCOMPARE(each(problems, "rule"), "frame-unused");
        QVERIFY2(each(problems, "message").contains(named), qPrintable(each(problems, "message")));
    }

    void savedFilesOpen_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char *name, const std::string &file, const char *shown) {
            QTest::newRow(name) << QString::fromStdString(file) << shown;
        };
        const std::string messages = "'messages':[" + hi + ',' + said("m", "A") + ']';
        const std::string newer = "{'next':[],'created_at':'2','values':{" + messages + "}}";
        const std::string older = "{'next':['n'],'created_at':'1','values':{'messages':[" + hi + "]}}";
        const std::string thread = "{'thread_id':'t','values':{" + messages + "},'status':";
        const std::string asks = "[{'id':'i','value':'OK?'}]";
        row("a state", newer, "success: text Hi|text A");
        row("a history", '[' + newer + ',' + older + ']', "success: text Hi|text A");
        row("a history, oldest first", '[' + older + ',' + newer + ']', "success: text Hi|text A");
        row("a paused state",
            "{'next':['n'],'tasks':[{'interrupts':" + asks + "}],'values':{" + messages + "}}",
            "interrupt: text Hi|text A|approval OK?");
        row("a thread", thread + "'idle'}", "success: text Hi|text A");
        row("a paused thread", thread + "'interrupted','interrupts':{'k':" + asks + "}}",
            "interrupt: text Hi|text A|approval OK?");
        row("a failed thread", thread + "'error','error':{'message':'Boom'}}",
            "error: text Hi|text A|error Boom");
        row("a busy thread", thread + "'busy'}",
            "truncated: text Hi|text A|error The thread was saved while its run was still going.");
        row("a run's output", '{' + messages + ",'__interrupt__':" + asks + '}',
            "interrupt: text Hi|text A|approval OK?");
        row("logged callbacks",
            "{'event':'on_chain_start','run_id':'g'}\n{'event':'on_chain_end','run_id':'g','data':{'output':{"
                + messages + "}}}",
            "success: text Hi|text A");
    }

    void eachThreadOfAListIsAConversation()
    {
        QTemporaryFile file;
        QVERIFY(file.open());
        file.write(test::quoted("[{'thread_id':'a','status':'idle','values':{}},{'thread_id':'b','status':'"
                                "idle','values':{}}]")
                       .c_str());
        file.close();
        const std::string path = file.fileName().toStdString();
        QCOMPARE(readConversations(path)->size(), 2U);
        QCOMPARE(readRecordingFile(path + "#1")->title, "a");
    }

    void savedFilesOpen()
    {
        QFETCH(QString, file);
        const Json shown = replayOfFile(file.toStdString());
        QCOMPARE(shown["protocol"].string(), "langgraph");
        QTEST(QString::fromStdString(shown["outcome"].string()) + ": " + chatOf(shown).join('|'), "shown");
    }
};

SIGHTGLASS_TEST(LangGraphModesTest)
#include "modes_test.moc"
