#include "core/protocols/discovery.h"
#include "tests/core/langgraph/frames.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

// What the real server does is tested in tests/interop. These are the things that it cannot be made to do.
namespace {

using Then = test::Reply::Then;

test::Reply json(const std::string &body)
{
    return refusal(200, test::quoted(body));
}

test::Reply accepted(int seq)
{
    return json("{'type':'success','result':{'run_id':'r" + std::to_string(seq)
                + "'},'meta':{'applied_through_seq':" + std::to_string(seq) + "}}");
}

const std::string turn = "{'messages':[{'type':'human','id':'u','content':'Hi'},{'type':'ai','id':'m','"
                         "content':[{'type':'text','text':'A'},"
                         "{'type':'tool_call','id':'c'}],'tool_calls':[{'id':'c','name':'f','args':{'a':1}}],"
                         "'response_metadata':{'output_version':'v1','model_name':'x'}}]}";

test::Reply created()
{
    return json("{'thread_id':'t'}");
}

test::Reply saved(const std::string &more = {})
{
    return json("{" + more + "'checkpoint':{'checkpoint_id':'c'},'values':" + turn + '}');
}

test::Reply wholeRun(const std::string &id = "r")
{
    return {runFrames({"metadata {'run_id':'" + id + "'}", "values " + turn, "end {'status':'success'}"})};
}

test::Reply brokenRun()
{
    return {runFrames({"metadata {'run_id':'r'}", "messages [{'type':'ai','id':'m','content':'Par'},{}]"}),
            Then::HangUp};
}

test::Reply notFound()
{
    return refusal(404, "Not found", "text/plain");
}

struct Chat {
    explicit Chat(const QString &protocol, std::deque<test::Reply> replies)
        : server(std::move(replies))
        , talk(workspace.newThread({.url = server.url("/base/"), .protocol = protocol, .agent = "graph"}))
    {
    }

    /// The last part of each request's path.
    QString routes() const
    {
        QStringList names;
        for (const Entry::Request &request : server.requests())
            names << QUrl(QString::fromStdString(request.url)).fileName();
        return names.join(' ');
    }

    ScriptedServer server;
    Workspace workspace;
    Conversation talk;
};

} // namespace

class LangGraphClientTest : public QObject
{
    Q_OBJECT

private slots:
    void aServerWithoutV3IsAskedOnlyOnce()
    {
        Chat chat("langgraph",
                  {created(), notFound(), wholeRun(), saved(), saved(), wholeRun("r2"), saved()});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(chat.routes(), "threads events stream state state stream state");
        QCOMPARE(chat.server.requests().front().url, "/base/threads");
        QCOMPARE(each(chat.server.input(5)["input"]["messages"], "content"), "More");
    }

    void aPythonServerGetsTheRunStreamAndIsAskedHowItEnded()
    {
        Chat chat("langgraph", {created(),
                                json("{'langgraph_py_version':'1'}"),
                                {runFrames({"metadata {'run_id':'r'}", "values " + turn})},
                                json("[{'run_id':'r','status':'interrupted'}]"),
                                saved()});
        chat.server.scriptDetection();
        QCOMPARE(chat.talk.say("Hi"), "cancelled");
        QCOMPARE(chat.routes(), "threads info stream runs state");
    }

    void anUnsupportedCommandIsSentAsARunStream()
    {
        Chat chat("langgraph", {created(),
                                {"", Then::Hold},
                                json("{'type':'error','id':1,'error':'unsupported'}"),
                                wholeRun(),
                                saved(),
                                saved(),
                                wholeRun("r2"),
                                saved()});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(chat.routes(), "threads events commands stream state state stream state");
    }

    void historyIsPostedToAServerThatHasNoOtherForm()
    {
        Chat chat(
            "langgraph-runs",
            {created(), wholeRun(), saved(), saved(), refusal(405, "No"),
             json("[{'checkpoint':{'checkpoint_id':'c1'},'parent_checkpoint':{'checkpoint_id':'c0'},'values':"
                  + turn + "},{'checkpoint':{'checkpoint_id':'c0'}}]"),
             wholeRun("r2"), saved()});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.settle(chat.talk->attempt({.row = chat.talk.rowsOf<TextRow>().back().id})),
                 "success");
        QCOMPARE(chat.server.requests().at(4).method + chat.server.requests().at(5).method, "GETPOST");
        QCOMPARE(chat.server.input(6)["checkpoint_id"].string(), "c1");
    }

    void aForcedV3DoesNotFallBack()
    {
        Chat chat("langgraph-v3", {created(), notFound()});
        QCOMPARE(chat.talk.say("Hi"), "refused");
        QVERIFY(chat.talk->summary().run.error.find("no v3 thread stream") != std::string::npos);
        QCOMPARE(chat.talk.rows().front().progress, Progress::Failed);
    }

    void afterARestartTheCursorIsRewoundAndTheHistorySentAgain()
    {
        const std::string run =
            v3Frames({"lifecycle {'event':'running'}", "values " + turn, "lifecycle {'event':'completed'}"});
        Chat chat("langgraph", {created(), {run, Then::HangUp}, accepted(1), saved()});
        QCOMPARE(chat.talk.say("Hi"), "success");
        for (const test::Reply &reply : {notFound(), created(), test::Reply{"", Then::Hold}, accepted(1),
                                         test::Reply{run, Then::Hold}, saved()})
            chat.server.add(reply);
        QCOMPARE(chat.talk.say("More"), "success");
        QCOMPARE(chat.routes(), "threads events commands state state threads events commands events state");
        QCOMPARE(chat.server.input(6)["since"].digits(), "3");
        QVERIFY(!chat.server.input(8)["since"].exists());

        const Json sent = chat.server.input(7)["params"]["input"]["messages"];
        QCOMPARE(each(sent, "content"), "Hi A More");
        QCOMPARE(sent.at(1)["response_metadata"].serialize(), R"({"model_name":"x"})");
        QCOMPARE(sent.at(1)["tool_calls"].at(0)["args"].serialize(), R"({"a":1})");
    }

    void aRunWhoseStreamIsGoneEndsByItsStatus_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("cancelled") << "interrupted" << "cancelled";
        QTest::newRow("failed") << "error" << "error";
        QTest::newRow("unknown") << "" << "truncated";
    }

    void aRunWhoseStreamIsGoneEndsByItsStatus()
    {
        QFETCH(QString, status);
        const test::Reply told =
            status.isEmpty() ? notFound() : json("{'run_id':'r','status':'" + status.toStdString() + "'}");
        test::Reply broken = brokenRun();
        broken.headers.emplace_back("content-location", "/threads/t/runs/r");
        Chat chat("langgraph-runs", {created(), broken, notFound(), told});
        QTEST(QString::fromStdString(chat.talk.say("Hi")), "outcome");
        QVERIFY(chat.routes().startsWith("threads stream stream r"));
        QCOMPARE(headerValue(chat.server.requests().at(2).headers, "last-event-id"), "1");
        QCOMPARE(chat.talk.lastText(), "Par");
    }

    void aMessageIsNotSentToAThreadThatSomeoneElsePaused()
    {
        const test::Reply paused = saved("'tasks':[{'interrupts':[{'id':'i','value':'May I?'}]}],");
        Chat chat("langgraph-runs", {created(), wholeRun(), saved(), paused, paused});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.say("More"), "refused");
        QCOMPARE(chat.routes(), "threads stream state state state");
        QCOMPARE(chat.talk.lastText(), "More");
        QCOMPARE(chat.talk->summary().questions.at(0).prompt, "May I?");
    }

    void stopSaysSoIfTheRunCouldNotBeCancelled()
    {
        test::Reply open = brokenRun();
        open.then = Then::Hold;
        Chat chat("langgraph-runs",
                  {created(), open, json("[{'run_id':'r','status':'running'}]"), refusal(500, "Down")});
        QVERIFY(chat.talk->send({"Hi"}));
        QTRY_COMPARE(chat.talk.lastText(), "Par");
        chat.talk->stop();
        QCOMPARE(chat.talk.settle(), "truncated");
        QVERIFY(chat.talk->summary().run.stoppedByUser);
        QVERIFY(chat.talk.rows().back().text.read().find("could not be cancelled") != std::string::npos);
    }

    void theProtocolIsToldFromTheUrlAlone_data()
    {
        QTest::addColumn<QString>("info");
        QTest::addColumn<QString>("found");
        QTest::newRow("LangGraph") << "{'flags':{'assistants':true}}" << "langgraph a2 chat";
        QTest::newRow("something else with that route") << "{'version':'1','agents':{}}" << "ag-ui";
    }

    void theProtocolIsToldFromTheUrlAlone()
    {
        QFETCH(QString, info);
        ScriptedServer server(
            {json(info.toStdString()),
             json("[{'assistant_id':'a1','graph_id':'chat','name':'chat','metadata':{'created_by':'system'}},"
                  "{'assistant_id':'a2','graph_id':'chat','name':'Mine'}]")});
        server.scriptDetection();
        QStringList found;
        discover({.url = server.url("/")}, this, [&](const Result<Discovery> &result) {
            found << result->protocol;
            for (const AgentInfo &agent : result->agents)
                found << agent.id;
        });
        QTRY_VERIFY(!found.isEmpty());
        QTEST(found.join(' '), "found");
    }
};

SIGHTGLASS_TEST(LangGraphClientTest)
#include "client_test.moc"
