#include "tests/core/langgraph/frames.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Frames = std::vector<std::string>;
using How = Entry::End::How;

constexpr const char *running = "lifecycle {'event':'running'}";
constexpr const char *completed = "lifecycle {'event':'completed'}";
constexpr const char *interrupted = "lifecycle {'event':'interrupted'}";
constexpr const char *asks = "input.requested {'interrupt_id':'i','payload':'May I?'}";
constexpr const char *begins = "messages|n:1 {'event':'message-start','id':'m'}";

std::string says(const std::string &text)
{
    return "messages|n:1 {'event':'content-block-delta','delta':{'type':'text-delta','text':'" + text + "'}}";
}

/// An id that begins with "u" is the user's.
std::string messages(const QStringList &ids)
{
    QStringList list;
    for (const QString &id : ids)
        list << QString("{'type':'%1','id':'%2','content':'%3'}")
                    .arg(id[0] == 'u' ? "human" : "ai", id, id[0] == 'u' ? "Hi" : id);
    return "{'messages':[" + list.join(',').toStdString() + "]}";
}

std::string values(const QStringList &ids)
{
    return "values " + messages(ids);
}

std::string state(const QStringList &ids, const std::string &more = {})
{
    return "{" + more + "'checkpoint':{'checkpoint_id':'c'},'values':" + messages(ids) + '}';
}

void answer(Journal &journal, int seq)
{
    journal.exchange(
        "POST", "/commands",
        "{'id':2,'method':'input.respond','params':{'interrupt_id':'i','response':true}}",
        "{'type':'success','id':2,'result':{},'meta':{'applied_through_seq':" + std::to_string(seq) + "}}");
}

} // namespace

class LangGraphRunsTest : public QObject
{
    Q_OBJECT

private slots:
    void waitsForContentWhenAnotherSubscriptionRunsAhead()
    {
        Journal journal;
        const auto push = [&](int64_t link, auto content) { journal.replay().push({0, link, content}); };
        push(100, Entry::Request{
                      "POST", "/threads/t/stream/events", {}, test::quoted("{'channels':['lifecycle']}")});
        journal.open("POST", "/stream/events", "{'channels':['messages']}").startV3();
        push(100, Entry::Data{v3Frames({running}) + v3Frames({completed}, 4)});
        journal.stream(v3Frames({begins, says("Hello")}, 2)).end(How::Closed);
        const Json result = journal.finish();
        QCOMPARE(each(result["messages"], "content"), "Hi Hello");
        QCOMPARE(result["outcome"].string(), "success");
    }

    void endingsAreToldApart_data()
    {
        QTest::addColumn<Frames>("frames");
        QTest::addColumn<QString>("closingState");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QStringList>("chat");
        const auto saved = [](const std::string &more) { return QString::fromStdString(state({"u"}, more)); };
        QTest::newRow("success") << Frames{values({"u", "m"}), completed} << "" << "success"
                                 << QStringList{"text m"};
        QTest::newRow("interrupt") << Frames{asks, asks, interrupted} << "" << "interrupt"
                                   << QStringList{"text Par", "approval May I?"};
        QTest::newRow("interrupt that only the state has")
            << Frames{completed}
            << saved("'tasks':[{'interrupts':[{'id':'i','value':'May "
                     "I?'}]},{'result':{'a':1},'interrupts':[{'id':'j'}]}],")
            << "interrupt" << QStringList{"approval May I?"};
        QTest::newRow("cancel") << Frames{interrupted} << saved("'next':['n'],") << "cancelled"
                                << QStringList{"text Par", "notice Stopped. The run was cancelled."};
        QTest::newRow("breakpoint") << Frames{completed} << saved("'next':['tools','tools'],") << "interrupt"
                                    << QStringList{"approval Paused at a breakpoint before tools."};
        QTest::newRow("failure") << Frames{R"(lifecycle {'event':'failed','error':'{\'message\':\'Boom\'}'})"}
                                 << saved("") << "error" << QStringList{"text Par", "error Boom"};
        QTest::newRow("a server that has lost the thread")
            << Frames{values({"u", "m"}), completed} << "{'values':{},'checkpoint':null}" << "success"
            << QStringList{"text m"};
        QTest::newRow("no ending") << Frames{} << "" << "truncated"
                                   << QStringList{"text Par", "error The stream ended before the run did."};
    }

    void endingsAreToldApart()
    {
        QFETCH(Frames, frames);
        QFETCH(QString, closingState);
        Journal journal;
        journal.startV3()
            .stream(v3Frames({running, values({"u"}), begins, says("Par")}))
            .stream(v3Frames(frames, 5));
        if (!closingState.isEmpty())
            journal.exchange("GET", "/state", "", closingState.toStdString());
        const Json result = journal.finish();
        QTEST(QString::fromStdString(result["outcome"].string()), "outcome");
        QTEST(chatOf(result).sliced(1), "chat");
        QCOMPARE(journal.replay().summary().canContinue, result["outcome"].is("cancelled"));
    }

    void aRollbackEndsARunThatSendsNothingMore()
    {
        Journal journal;
        journal.startV3()
            .stream(v3Frames({running, begins, says("Par")}))
            .exchange("POST", "/runs/r/cancel?action=rollback", "", "", 202);
        QCOMPARE(chatOf(journal.finish()).last(), "notice Stopped. The run was cancelled and undone.");
    }

    void replayedAndOpeningTerminalsEndNothing()
    {
        const std::string first = v3Frames({running, values({"u", "a"}), completed});
        Journal journal;
        journal.startV3().stream(first).end(How::Lost).open("POST", "/stream/events").stream(first);
        journal.startV3("u2", 4).stream(first).stream(v3Frames({completed, begins, says("One")}, 4));
        QVERIFY(journal.replay().summary().isRunning());
        journal.stream("event: messages\ndata: {\"ty").end(How::Lost).open("POST", "/stream/events");
        const Json result = journal.stream(v3Frames({says("One"), says("Two"), interrupted}, 6)).finish();
        QCOMPARE(each(result["runs"], "outcome"), "success cancelled");
        QCOMPARE(chatOf(result).at(3), "text OneTwo");
        QCOMPARE(each(result["problems"], "rule"), "");
    }

    void aPythonReplayIsNoPartOfTheRunWheneverItArrives_data()
    {
        QTest::addColumn<bool>("isOurs");
        QTest::addColumn<bool>("isAnswer");
        QTest::addColumn<int>("beforeReply");
        for (const int count : {0, 2, 5, 7, 10}) {
            for (const int kind : {0, 1, 2, 3})
                QTest::addRow("%s %s after %d events", kind / 2 ? "our" : "an app's",
                              kind % 2 ? "answer" : "message", count)
                    << bool(kind / 2) << bool(kind % 2) << count;
        }
    }

    void aPythonReplayIsNoPartOfTheRunWheneverItArrives()
    {
        QFETCH(bool, isOurs);
        QFETCH(bool, isAnswer);
        QFETCH(int, beforeReply);
        const Frames frames = {"lifecycle@old {'event':'running'}",
                               "messages|n:1 {'event':'message-start','id':'a'}",
                               says("Old"),
                               asks,
                               interrupted,
                               "lifecycle@new {'event':'running'}",
                               begins,
                               "lifecycle@old {'event':'interrupted'}",
                               says("New"),
                               completed};
        Journal journal;
        const auto push = [&](auto content) { journal.replay().push({0, 100, content}); };
        if (isOurs)
            push(Entry::Intent{Json::object()});
        journal.open("POST", "/stream/events");
        push(Entry::Request{"POST",
                            "/threads/t/commands",
                            {},
                            test::quoted(isAnswer ? "{'method':'input.respond','params':{'interrupt_id':'i'}}"
                                                  : "{'method':'run.start'}")});
        journal.stream(v3Frames({frames.begin(), frames.begin() + beforeReply}));
        push(Entry::Data{
            test::quoted(std::string("{'type':'success','meta':{'applied_through_seq':0},'result':")
                         + (isAnswer ? "{}}" : "{'run_id':'new'}}"))});
        push(Entry::End{});
        if (isOurs && isAnswer)
            journal.exchange("GET", "/runs", "", "[{'run_id':'new','status':'success'}]");
        const Json result =
            journal.stream(v3Frames({frames.begin() + beforeReply, frames.end()}, beforeReply + 1)).finish();
        QCOMPARE(each(result["runs"], "id"), "new");
        QCOMPARE(result["outcome"].string(), "success");
        QCOMPARE(chatOf(result), QStringList{"text New"});
    }

    void aRestartedPythonServerIsKnownByTheRunsName()
    {
        Journal journal;
        journal.startV3("u", 0).stream(
            v3Frames({"lifecycle@r-u {'event':'running'}", values({"u", "a"}), completed}));
        journal.startV3("u2", 0).stream(
            v3Frames({"lifecycle@r-u2 {'event':'running'}", values({"u", "a", "u2", "b"}), completed}));
        QCOMPARE(each(journal.finish()["messages"], "id"), "u a u2 b");
    }

    void aRestartedServerCountsFromOneAgain()
    {
        Journal journal;
        journal.startV3().stream(v3Frames({running, values({"u", "a"}), completed}));
        journal.startV3("u2", 1).stream(v3Frames({running, values({"u", "a", "u2", "b"}), completed}));
        QCOMPARE(each(journal.finish()["messages"], "id"), "u a u2 b");
    }

    void earlierTurnsThatArriveLateGoInFront()
    {
        const Json result = Journal()
                                .startV3("u2")
                                .stream(v3Frames({running, values({"u1", "a", "u2"}), completed}))
                                .finish();
        QCOMPARE(each(result["messages"], "id"), "u1 a u2");
        QCOMPARE(chatOf(result), QStringList({"text Hi", "text a", "text Hi"}));
    }

    void anInterruptOutlastsAFailureUnlessTheRunGotPastIt_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QString>("waiting");
        QTest::newRow("the answer is bad") << "'result':{},'error':{'message':'Bad'}" << "i";
        QTest::newRow("a later node fails") << "'result':{},'error':null" << "";
    }

    void anInterruptOutlastsAFailureUnlessTheRunGotPastIt()
    {
        QFETCH(QString, task);
        Journal journal;
        answer(journal.startV3().stream(v3Frames({running, asks, interrupted})), 4);
        const Json result =
            journal
                .stream(v3Frames({running, "tasks {'id':'1','name':'n','metadata':{'run_id':'second'}}",
                                  "tasks {'id':'1','name':'n'," + task.toStdString() + '}',
                                  "lifecycle {'event':'failed'}"},
                                 4))
                .finish();
        QCOMPARE(each(result["runs"], "id"), "r-u second");
        QTEST(each(result["interrupts"], "id"), "waiting");
    }

    void whatAPausedSubgraphSaidStaysThroughTheResume()
    {
        Journal journal;
        answer(journal.startV3().stream(
                   v3Frames({running, values({"u"}), begins, says("Found"), asks, interrupted})),
               7);
        journal.stream(v3Frames({running, values({"u"}), "tasks {'id':'1','name':'n'}"}, 7));
        QCOMPARE(chatOf(journal.replay().result()),
                 QStringList({"text Hi", "text Found", "approval May I?"}));
    }

    void refusalsNameTheirCauseAndKeepTheMessage_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("cause");
        QTest::newRow("inside a 200")
            << 200 << "{'type':'error','id':1,'error':'invalid_argument','message':'Bound to chat'}"
            << "Bound to chat";
        QTest::newRow("plain text") << 404 << "No assistant found" << "No assistant found";
        QTest::newRow("a page") << 200 << "<html><title>Log in</title>" << "Log in";
    }

    void refusalsNameTheirCauseAndKeepTheMessage()
    {
        QFETCH(int, status);
        QFETCH(QString, reply);
        QFETCH(QString, cause);
        const Json result =
            Journal()
                .exchange("POST", "/commands",
                          "{'id':1,'method':'run.start','params':{'input':" + messages({"u"}) + "}}",
                          reply.toStdString(), status)
                .finish();
        QCOMPARE(result["outcome"].string(), "refused");
        QCOMPARE(result["messages"].size(), 0U);
        QCOMPARE(chatOf(result).first(), "text Hi");
        QVERIFY2(chatOf(result).last().contains(cause), qPrintable(chatOf(result).last()));
    }

    void aForkIsASiblingOfTheRunThatItLeaves()
    {
        Journal journal;
        journal.startV3().stream(
            v3Frames({running, "checkpoints {'id':'c1'}", values({"u"}), begins, says("m"),
                      "checkpoints {'id':'c2'}", values({"u", "m"}), "tasks {'id':'2','name':'next'}",
                      "messages|next:2 {'event':'message-start','id':'a'}",
                      "messages|next:2 {'event':'content-block-start','content':{'type':'text','text':'a'}}",
                      "checkpoints {'id':'c3'}", values({"u", "m", "a"}), completed}));
        QCOMPARE(chatOf(journal.replay().result()),
                 QStringList({"text Hi", "text m", "checkpoint next", "text a"}));
        journal.open("POST", "/runs/stream", "{'input':null,'checkpoint_id':'c2'}")
            .stream(runFrames({"metadata {'run_id':'fork'}", values({"u", "m", "b"}), "end {}"}));
        const Json result = journal.finish();
        QCOMPARE(each(result["messages"], "id"), "u m b");
        QCOMPARE(result["turns"].at(0)["rows"].at(0)["attempt"].serialize(), R"({"number":2,"of":2})");
        QVERIFY(journal.replay().showRun("r-u"));
        QCOMPARE(each(journal.replay().result()["messages"], "id"), "u m a");
    }

    void aSavedThreadOpensWithARunForEachTurn()
    {
        Journal journal;
        journal
            .exchange(
                "GET", "/runs", "",
                "[{'run_id':'new','status':'error','created_at':'2'},{'status':'success','created_at':'1'}]")
            .exchange("GET", "/state", "",
                      state({"u1", "a", "u2"}, "'tasks':[{'error':{'message':'Boom'}}],"));
        const Json result = journal.finish();
        QCOMPARE(each(result["runs"], "outcome"), "success error");
        QCOMPARE(chatOf(result), QStringList({"text Hi", "text a", "text Hi", "error Boom"}));
        const History history = journal.replay().history();
        QCOMPARE(history.threadId, "t");
        QCOMPARE(history.turns.at(1).parentRun, journal.replay().runs().front().key);
    }
};

SIGHTGLASS_TEST(LangGraphRunsTest)
#include "runs_test.moc"
