#include "core/protocols/discovery.h"
#include "tests/core/a2a/frames.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Then = test::Reply::Then;

test::Reply cardWith(const QString &members = "url:'/rpc/'")
{
    return refusal(200, jsonText("{name:'Ada',capabilities:{streaming:true}," + members + '}'));
}

test::Reply results(const QStringList &all, Then then = Then::End)
{
    return {rpcStream(all), then};
}

test::Reply oneResult(const QString &result)
{
    return refusal(200, rpcResult(result));
}

struct Agent {
    explicit Agent(std::deque<test::Reply> replies, const test::Reply &card = cardWith())
        : server({card})
    {
        server.scriptDetection();
        for (test::Reply &reply : replies)
            server.add(std::move(reply));
    }

    /// What was called, after the card.
    std::string methods() const
    {
        std::string all;
        for (size_t index = 1; index < server.requests().size(); ++index)
            all += (all.empty() ? "" : " ") + server.input(index)["method"].toText();
        return all;
    }

    ScriptedServer server;
    Workspace workspace;
    Connection connection{.url = server.url(""), .protocol = "a2a"};
    Conversation talk{workspace.newThread(connection)};
};

const QString completed = statusUpdate("completed");
const QString begun = chunk("One ", "");
const QString whole = taskSnapshot("completed", holding("One two three"));

} // namespace

class A2aClientTest : public QObject
{
    Q_OBJECT

private slots:
    void spellsAMessageAsTheCardSays_data()
    {
        QTest::addColumn<QString>("card");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("message");
        const QString offer = "supportedInterfaces:[{url:'/x',protocolBinding:'GRPC'},{url:'/"
                              "x',protocolVersion:'1.0',tenant:'acme',protocolBinding:'%1'}]";
        const QString current =
            "{role:'ROLE_USER',parts:[{text:'Hi'},{raw:'UE5H',filename:'a.png',mediaType:'image/png'}]}";
        QTest::newRow("1.0") << offer.arg("JSONRPC") << "/x" << current;
        QTest::newRow("1.0 over HTTP+JSON") << offer.arg("HTTP+JSON") << "/x/acme/message:stream" << current;
        QTest::newRow("0.3") << "url:'/x/'" << "/x/"
                             << "{role:'user',parts:[{kind:'text',text:'Hi'},{kind:'file',file:{bytes:'UE5H',"
                                "name:'a.png',mimeType:'image/png'}}],kind:'message'}";
        QTest::newRow("0.3 over HTTP+JSON")
            << "url:'/x/',preferredTransport:'HTTP+JSON'" << "/x/v1/message:stream"
            << "{role:'ROLE_USER',content:[{text:'Hi'},{file:{fileWithBytes:'UE5H',mimeType:'image/png'}}]}";
    }
    void spellsAMessageAsTheCardSays()
    {
        QFETCH(QString, card);
        QFETCH(QString, url);
        QFETCH(QString, message);
        Agent agent({results({completed})}, cardWith(card));
        QCOMPARE(agent.talk.settle(agent.talk->send({"Hi", {{"a.png", "image/png", "PNG"}}})), "success");
        QCOMPARE(agent.server.requests()[1].url, url.toStdString());
        const Json body = agent.server.input(1);
        Json sent = (body["params"].exists() ? body["params"] : body)["message"];
        QVERIFY(sent.take("messageId").isString());
        QCOMPARE(sent.serialize(), jsonText(message));
    }

    void followsItsTask_data()
    {
        QTest::addColumn<std::deque<test::Reply>>("replies");
        QTest::addColumn<QString>("methods");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("text");
        const test::Reply lost = results({begun}, Then::HangUp);
        const test::Reply unknown = oneResult("error:{code:-32001,message:'Task not found'}");
        const auto row = [](const char *name, const std::deque<test::Reply> &replies, const char *methods,
                            const char *outcome = "success", const char *text = "One two three") {
            QTest::newRow(name) << replies << methods << outcome << text;
        };
        row("a snapshot, and the rest",
            {lost, results({taskSnapshot("working", holding("One two ")), chunk("three"), completed}),
             oneResult(whole)},
            "tasks/resubscribe tasks/get");
        row("a word that comes twice",
            {lost,
             results(
                 {taskSnapshot("working", holding("One two ")), chunk("two "), chunk("three"), completed}),
             oneResult(whole)},
            "tasks/resubscribe tasks/get");
        row("Python's subscription has no snapshot",
            {lost, results({chunk("three")}, Then::Hold),
             oneResult(taskSnapshot("working", holding("One two "))), oneResult(whole)},
            "tasks/resubscribe tasks/get tasks/get");
        row("the task has ended meanwhile",
            {lost, oneResult("error:{code:-32602,message:'In terminal state'}"), oneResult(whole)},
            "tasks/resubscribe tasks/get");
        row("a short outage", {lost, refusal(502, ""), refusal(502, ""), oneResult(whole)},
            "tasks/resubscribe tasks/get tasks/get");
        row("the server has restarted", {lost, unknown, unknown}, "tasks/resubscribe tasks/get", "error",
            "One ");
        row("the agent forgot to end it", {results({begun}), unknown, oneResult(taskSnapshot("working"))},
            "tasks/resubscribe tasks/get", "truncated", "One ");
    }
    void followsItsTask()
    {
        QFETCH(std::deque<test::Reply>, replies);
        QFETCH(QString, methods);
        Agent agent(replies);
        QTEST(QString::fromStdString(agent.talk.say("Hi")), "outcome");
        QCOMPARE(agent.methods(), "message/stream " + methods.toStdString());
        QTEST(QString::fromStdString(agent.talk.lastText()), "text");
        QCOMPARE(agent.talk.rowsOf<TextRow>().size(), 2U);
    }

    void isReconnectingUntilItHearsOfTheTaskAgain()
    {
        Agent agent({results({begun}, Then::HangUp), results({taskSnapshot("working")}, Then::Hold)});
        bool wasReconnecting = false;
        const QObject context;
        connect(agent.talk.operator->(), &ThreadSession::statusChanged, &context,
                [&] { wasReconnecting |= agent.talk->isReconnecting(); });
        QVERIFY(agent.talk->send({"Hi"}));
        QTRY_VERIFY(wasReconnecting);
        QTRY_VERIFY(!agent.talk->isReconnecting());
        QVERIFY(agent.talk->isBusy());
    }

    void retriesByRejoining()
    {
        Agent agent({results({begun}, Then::HangUp), refusal(401, ""), refusal(401, ""), cardWith(),
                     oneResult(whole)});
        QCOMPARE(agent.talk.say("Hi"), "truncated");
        QCOMPARE(agent.talk.retry(), "success");
        QCOMPARE(agent.server.input(5)["params"]["id"].string(), "t");
        QCOMPARE(agent.talk.lastText(), "two three");
        QVERIFY(agent.talk.rowsOf<ErrorRow>().empty());
    }

    void stops_data()
    {
        QTest::addColumn<std::deque<test::Reply>>("replies");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("lastRow");
        const test::Reply refused = oneResult("error:{code:-32603,message:'Cancellation is not supported'}");
        QTest::newRow("cancelled") << std::deque{oneResult(taskSnapshot("canceled"))} << "cancelled"
                                   << "was cancelled";
        QTest::newRow("a moment later")
            << std::deque{oneResult(taskSnapshot("working")), oneResult(taskSnapshot("canceled"))}
            << "cancelled" << "was cancelled";
        QTest::newRow("too late") << std::deque{refused, oneResult(whole)} << "success" << "One two three";
        QTest::newRow("refused") << std::deque{refused, oneResult(taskSnapshot("working"))} << "truncated"
                                 << "may go on. Cancellation is not supported";
    }
    void stops()
    {
        QFETCH(std::deque<test::Reply>, replies);
        QFETCH(QString, lastRow);
        replies.push_front(results({begun}, Then::Hold));
        Agent agent(replies);
        QVERIFY(agent.talk->send({"Hi"}));
        QTRY_COMPARE(agent.talk.lastText(), "One ");
        agent.talk->stop();
        QTEST(QString::fromStdString(agent.talk.settle()), "outcome");
        QVERIFY(agent.methods().starts_with("message/stream tasks/cancel"));
        QVERIFY(QString::fromStdString(agent.talk.rows().back().text.read()).contains(lastRow));
    }

    void cancelsATaskThatHadNoNameAtStop()
    {
        Agent agent({results({}, Then::Hold), oneResult(taskSnapshot("canceled"))});
        QVERIFY(agent.talk->send({"Hi"}));
        QTRY_VERIFY(agent.server.held());
        agent.talk->stop();
        agent.server.held()->write(rpcStream({begun}));
        QCOMPARE(agent.talk.settle(), "cancelled");
    }

    void answers_data()
    {
        using enum Answer::Kind;
        QTest::addColumn<QString>("asking");
        QTest::addColumn<Answer::Kind>("kind");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("part");
        const QString words = "{text:'Sure?'}";
        const QString call =
            "{data:{id:'f',name:'%1',args:{}},metadata:{adk_type:'function_call',adk_is_long_running:true}}";
        const QString response =
            "{kind:'data',data:{id:'f',name:'%1',response:%2},metadata:{adk_type:'function_response'}}";
        QTest::newRow("approve") << words << Approve << "" << "{kind:'text',text:'yes'}";
        QTest::newRow("reject") << words << Reject << "" << "{kind:'text',text:'no'}";
        QTest::newRow("words") << words << Respond << "In euros" << "{kind:'text',text:'In euros'}";
        QTest::newRow("an object") << words << Respond << "{n:1}" << "{kind:'data',data:{n:1}}";
        QTest::newRow("ADK's confirmation") << call.arg("adk_request_confirmation") << Reject << ""
                                            << response.arg("adk_request_confirmation", "{confirmed:false}");
        QTest::newRow("a long-running tool")
            << call.arg("export") << Respond << "{rows:2}" << response.arg("export", "{rows:2}");
    }
    void answers()
    {
        QFETCH(QString, asking);
        QFETCH(Answer::Kind, kind);
        QFETCH(QString, text);
        QFETCH(QString, part);
        Agent agent({results({statusUpdate("input-required", agentMessage("q", asking))}),
                     results({completed}), results({completed})});
        QCOMPARE(agent.talk.say("Hi"), "interrupt");
        QCOMPARE(agent.talk.answer(kind, jsonText(text)), "success");
        const Json sent = agent.server.input(2)["params"]["message"];
        QCOMPARE(sent["parts"].serialize(), jsonText('[' + part + ']'));
        QCOMPARE(sent["contextId"].string() + sent["taskId"].string(), "ct");
        QCOMPARE(agent.talk.problems() + agent.talk.lints(), "");

        QCOMPARE(agent.talk.say("More"), "success");
        QVERIFY(!agent.server.input(3)["params"]["message"]["taskId"].exists());
    }

    void showsTheWordThatAnApprovalSends()
    {
        Agent agent({results({statusUpdate("input-required")})});
        QCOMPARE(agent.talk.say("Hi"), "interrupt");
        const Question question = agent.talk.rowsOf<ApprovalRow>().at(0).as<ApprovalRow>()->question;
        QCOMPARE(payloadFor(question, {.kind = Answer::Kind::Approve})->string(), "yes");
        QCOMPARE(payloadFor(question, {.kind = Answer::Kind::Reject})->string(), "no");
    }

    void keepsAQuestionOnlyWhileItsTaskCanTakeAnAnswer()
    {
        Agent agent({results({statusUpdate("input-required")}), refusal(401, ""), cardWith(),
                     oneResult("error:{code:-32001,message:'Task not found'}")});
        QCOMPARE(agent.talk.say("Hi"), "interrupt");
        QCOMPARE(agent.talk.answer(Answer::Kind::Approve), "refused");
        QCOMPARE(agent.talk->summary().questions.size(), 1U);
        QCOMPARE(agent.talk.answer(Answer::Kind::Approve), "error");
        QVERIFY(agent.talk->summary().questions.empty());
    }

    void sendsHeadersToAnotherOriginOnlyIfAllowed()
    {
        ScriptedServer other({results({completed})});
        const test::Reply card = cardWith("url:'" + other.url().toString() + '\'');
        Agent agent({card}, card);
        agent.connection.headers = {{"Authorization", "Bearer sesame"}};
        agent.talk->setConnection(agent.connection);
        QCOMPARE(agent.talk.say("Hi"), "refused");
        QVERIFY(other.requests().empty());

        agent.connection.settings.set("headersTo", other.url("").toString().toStdString());
        agent.talk->setConnection(agent.connection);
        QCOMPARE(agent.talk.retry(), "success");
        QCOMPARE(headerValue(other.requests().at(0).headers, "authorization"), "Bearer sesame");
    }

    void takesACardAboveTheUrlOnlyIfItNamesThatUrl_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("protocol");
        QTest::newRow("its endpoint") << "/rpc" << "a2a";
        QTest::newRow("another agent") << "/chat" << "";
    }
    void takesACardAboveTheUrlOnlyIfItNamesThatUrl()
    {
        QFETCH(QString, path);
        ScriptedServer server({refusal(404, ""), refusal(404, ""), cardWith()});
        server.scriptDetection();
        QObject context;
        std::optional<QString> found;
        describeAgent({.url = server.url(path), .protocol = "a2a"}, &context,
                      [&](const Result<AgentProfile> &profile) { found = profile ? "a2a" : ""; });
        QTRY_VERIFY(found);
        QTEST(*found, "protocol");
    }
};

SIGHTGLASS_TEST(A2aClientTest)
#include "client_test.moc"
