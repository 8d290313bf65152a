#include "core/approvals/choice.h"
#include "core/workspace/connections.h"
#include "tests/core/aisdk/chunks.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;
using namespace sightglass::test::chunks;

namespace {

test::Reply answering(const QString &story, test::Reply::Then then = test::Reply::Then::End)
{
    test::Reply reply{.then = then};
    reply.headers.emplace_back("x-vercel-ai-ui-message-stream", "v1");
    for (const Entry &entry : journalOf(story)) {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            reply.body += data->bytes;
    }
    return reply;
}

struct Route {
    explicit Route(std::deque<test::Reply> replies)
        : server(std::move(replies))
    {
    }

    /// The parts of a message of a request.
    std::string sent(size_t request, size_t message) const
    {
        return server.input(request)["messages"].at(message)["parts"].serialize();
    }

    ScriptedServer server;
    Workspace workspace;
    Conversation talk{workspace.newThread({.url = server.url(), .protocol = "ai-sdk"})};
};

const QString zodRefusal =
    "Type validation failed: Value: [].\nError message: [{\n \"path\": [\n 0,\n \"parts\"\n ]}]";

} // namespace

class AiSdkClientTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsTheHistoryAsItWasBuilt()
    {
        Route route({answering("start messageId:'m',messageMetadata:{a:1};start-step;reasoning-start id:'r';"
                               "reasoning-end id:'r',providerMetadata:{p:{signature:'S'}};"
                               "tool-input-available "
                               "toolCallId:'c',toolName:'t',input:{},dynamic:true,providerMetadata:{p:{a:1}};"
                               + output("c", "output:1,providerMetadata:{p:{b:2}}")
                               + "data-x data:1,transient:true;" + finish),
                     answering(finish)});
        Connection connection = *route.talk->connection();
        connection.settings.set("extraInput", json("{model:'small'}"));
        route.talk->setConnection(connection);
        QCOMPARE(route.talk.settle(route.talk->send({"Hi", {{"a.png", "image/png", "PNG"}}})), "success");
        QCOMPARE(route.talk.say("More"), "success");

        const Json body = route.server.input(1);
        QCOMPARE(route.sent(1, 0), jsonText("[{type:'text',text:'Hi'},{type:'file',mediaType:'image/png',"
                                            "filename:'a.png',url:'data:image/png;base64,UE5H'}]"));
        QVERIFY2(
            body["messages"].at(1)
                == json("{id:'m',role:'assistant',metadata:{a:1},parts:[{type:'step-start'},"
                        "{type:'reasoning',id:'r',text:'',state:'done',providerMetadata:{p:{signature:'S'}}},"
                        "{type:'dynamic-tool',toolName:'t',toolCallId:'c',state:'output-available',input:{},"
                        "output:1,callProviderMetadata:{p:{a:1}},resultProviderMetadata:{p:{b:2}}}]}"),
            route.sent(1, 1).c_str());
        QVERIFY(body["id"] == route.server.input(0)["id"] && body["model"].is("small"));
        QCOMPARE(route.talk.problems() + route.talk.lints(), "");
    }

    void answers_data()
    {
        using enum Answer::Kind;
        QTest::addColumn<QString>("story");
        QTest::addColumn<Answer::Kind>("kind");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("part");
        const QString responded = "state:'approval-responded',input:{path:'%1'},approval:{id:'ac',%2}";
        const QString edit = R"({"approved":true,"editedArgs":{"path":"y"}})";
        QTest::newRow("a signed approval") << approval("c", ",signature:'S'") << Approve << ""
                                           << responded.arg("x", "signature:'S',approved:true");
        QTest::newRow("a rejection") << approval("c") << Reject << "No"
                                     << responded.arg("x", "approved:false,reason:'No'");
        QTest::newRow("a dismissal") << approval("c") << Dismiss << ""
                                     << responded.arg("x", "approved:false");
        QTest::newRow("an edit") << approval("c") << Respond << edit << responded.arg("y", "approved:true");
        QTest::newRow("no edit of what is signed")
            << approval("c", ",signature:'S'") << Respond << edit << "";
        QTest::newRow("nor of a transformed input")
            << approval("c", ",inputSchemaInput:{}") << Respond << edit << "";
        QTest::newRow("a result") << call("c") << Respond << "[1]"
                                  << "state:'output-available',input:{},output:[1]";
        QTest::newRow("a declined tool")
            << call("c") << Reject << "No" << "state:'output-error',input:{},errorText:'No'";
    }
    void answers()
    {
        QFETCH(QString, story);
        QFETCH(Answer::Kind, kind);
        QFETCH(QString, typed);
        QFETCH(QString, part);
        Route route({answering(story + finish), answering(text("Ok") + finish)});
        QCOMPARE(route.talk.say("Go"), "interrupt");
        QCOMPARE(route.talk.answer(kind, typed.toStdString()) == "success", !part.isEmpty());
        if (part.isEmpty()) {
            QVERIFY(!offerOf(route.talk->summary().questions.front(), 0).edit);
            QCOMPARE(route.server.requests().size(), 1U);
            return;
        }
        const Json body = route.server.input(1);
        QCOMPARE(route.sent(1, 1), jsonText("[{type:'tool-t',toolCallId:'c'," + part + "}]"));
        QVERIFY(body["messages"].size() == 2 && body["messageId"] == body["messages"].at(1)["id"]);
        QVERIFY(route.talk.rowsOf<ApprovalRow>().front().as<ApprovalRow>()->verdict);
    }

    void neverHasAnApprovedCallRunTwice()
    {
        Route route({answering(approval("c") + approval("d") + finish),
                     answering(output("c") + "error errorText:'Boom';" + done),
                     answering(output("d") + "start-step;" + text("Half") + "error errorText:'Boom';" + done),
                     answering(finish)});
        QCOMPARE(route.talk.say("Go"), "interrupt");
        QCOMPARE(route.talk.answer(Answer::Kind::Approve, {}, 0), "interrupt");
        QCOMPARE(route.server.requests().size(), 1U);
        QCOMPARE(route.talk.answer(Answer::Kind::Approve, {}, 1), "error");
        QCOMPARE(route.talk->summary().questions.size(), 1U);
        QCOMPARE(route.talk->summary().questions.front().id, "ad");
        QCOMPARE(route.talk.answer(Answer::Kind::Approve), "error");
        QCOMPARE(route.talk.retry(), "success");
        const QString last = QString::fromStdString(route.sent(3, 1));
        QVERIFY2(last.count("output-available") == 2 && !last.contains("Half"), qPrintable(last));
    }

    void aRefusedEditIsForgotten()
    {
        Route route({answering(approval("c") + finish), refusal(429, "{}"), answering(finish)});
        QCOMPARE(route.talk.say("Go"), "interrupt");
        QCOMPARE(route.talk.answer(Answer::Kind::Respond, R"({"approved":true,"editedArgs":{"path":"y"}})"),
                 "refused");
        QCOMPARE(route.talk.answer(Answer::Kind::Approve), "success");
        QVERIFY(route.server.input(2)["messages"].at(1)["parts"].at(0)["input"]["path"].is("x"));
    }

    void leavesNoCallOpenAfterStop()
    {
        Route route(
            {answering(call("c") + "tool-input-start toolCallId:'d',toolName:'t';", test::Reply::Then::Hold),
             answering(done, test::Reply::Then::Hold)});
        QVERIFY(route.talk->send({"Go"}));
        QTRY_COMPARE(route.talk.rowsOf<ToolRow>().size(), 2U);
        route.talk->stop();
        route.talk.settle();
        QCOMPARE(route.talk.say("Next"), "success");
        QCOMPARE(route.sent(1, 1), jsonText("[{type:'tool-t',toolCallId:'c',state:'output-error',input:{},"
                                            "errorText:'The run ended before this tool gave its result.'}]"));
    }

    void editsAndRegenerates()
    {
        Route route({answering(text("A") + finish), answering(text("B") + finish),
                     answering(text("C") + finish), answering(text("D") + finish), answering(finish)});
        route.talk.say("One");
        route.talk.say("Two");
        QCOMPARE(route.talk.settle(route.talk->attempt({.row = route.talk.rows().back().id})), "success");
        QVERIFY(route.server.input(2)["trigger"].is("regenerate-message"));
        QVERIFY(route.server.input(2)["messages"] == route.server.input(1)["messages"]);
        QCOMPARE(route.talk.settle(route.talk->attempt({.row = route.talk.rows().front().id, .text = "Uno"})),
                 "success");
        QCOMPARE(route.sent(3, 0), jsonText("[{type:'text',text:'Uno'}]"));
        QVERIFY(route.server.input(3)["messageId"] == route.server.input(0)["messages"].at(0)["id"]);
        QCOMPARE(route.talk.rows().size(), 2U);

        route.talk.settle(route.talk->showAttempt(route.talk.rows().front().id, 1));
        QCOMPARE(route.talk.say("Three"), "success");
        QCOMPARE(route.sent(4, 3), jsonText("[{type:'text',text:'C',state:'done'}]"));
    }

    void theFirstAnswerDecidesTheProtocol_data()
    {
        QTest::addColumn<test::Reply>("first");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QString>("protocol");
        test::Reply unannounced = answering(text("A") + finish);
        unannounced.headers.pop_back();
        const auto fastApi = [](const QString &error) {
            return refusal(422, jsonText("{detail:[" + error + "]}"));
        };
        QTest::newRow("the header") << answering(text("A") + finish) << 1 << "ai-sdk";
        QTest::newRow("the first frame") << unannounced << 1 << "ai-sdk";
        QTest::newRow("the SDK's validator")
            << refusal(400, zodRefusal.toStdString(), "text/plain") << 2 << "ai-sdk";
        QTest::newRow("its stack trace")
            << refusal(500, "<pre>TypeError<br> at convertToModelMessages (ai)</pre>", "text/html") << 2
            << "ai-sdk";
        QTest::newRow("pydantic") << fastApi("{loc:['body','messages',0,'parts'],msg:'Field required'}") << 2
                                  << "ai-sdk";
        QTest::newRow("AG-UI") << runSaying("A") << 1 << "ag-ui";
        QTest::newRow("a bare failure") << refusal(500, "") << 1 << "";
        QTest::newRow("a failure after the work") << refusal(500, "messages.0.parts: boom") << 1 << "";
        QTest::newRow("a model's refusal") << refusal(400, "contents.parts must not be empty") << 1 << "";
        QTest::newRow("a refusal that quotes the request")
            << fastApi("{loc:['body','state'],msg:'Bad',input:{text:'UIMessage'}}") << 1 << "";
    }
    void theFirstAnswerDecidesTheProtocol()
    {
        QFETCH(test::Reply, first);
        QFETCH(int, requests);
        QFETCH(QString, protocol);
        ScriptedServer server({first, answering(text("A") + finish), answering(text("B") + finish)});
        const QTemporaryDir folder;
        ThreadKey key = 0;
        {
            Workspace workspace(folder.path());
            Conversation talk(workspace.newThread(
                workspace.connections().save({.url = server.url(), .isProtocolGuessed = true})));
            key = talk->key();
            QCOMPARE(talk.say("Hi"), protocol.isEmpty() ? "refused" : "success");
            QCOMPARE(int(server.requests().size()), requests);
            QCOMPARE(talk.rows().size(), 2U);
            QCOMPARE(talk.problems(), "");
        }
        Workspace later(folder.path());
        const Connection remembered = later.connections().all().first();
        QCOMPARE(remembered.isProtocolGuessed ? "" : remembered.protocol, protocol);
        if (protocol != "ai-sdk")
            return;
        Conversation talk(later.openThread(key));
        talk.settle();
        QCOMPARE(talk.say("More"), "success");
        const Json messages = server.input(requests)["messages"];
        QCOMPARE(messages.size(), 3U);
        QVERIFY(messages.at(0)
                == Json::object({{"id", server.input(0)["messages"].at(0)["id"]},
                                 {"role", "user"},
                                 {"parts", json("[{type:'text',text:'Hi'}]")}}));
    }

    void aChosenProtocolIsNoGuess()
    {
        ScriptedServer server({refusal(400, zodRefusal.toStdString(), "text/plain")});
        Workspace workspace;
        Conversation talk(workspace.newThread({.url = server.url("/api/chat")}));
        QCOMPARE(talk.say("Hi"), "refused");
        QVERIFY(server.requests().size() == 1 && !server.input(0)["trigger"].exists());
    }

    void anotherRouteGetsPlainAgUi()
    {
        ScriptedServer server({runSaying("A")});
        Workspace workspace;
        Conversation talk(workspace.newThread({.url = server.url("/chat"), .isProtocolGuessed = true}));
        QCOMPARE(talk.say("Hi"), "success");
        QVERIFY(!server.input(0)["trigger"].exists() && !server.input(0)["messages"].at(0)["parts"].exists());
    }

    void theUsualRouteGetsARequestInBothForms()
    {
        ScriptedServer server({refusal(401, "{}"), runSaying("A"), runSaying("B")});
        Workspace workspace;
        Conversation talk(workspace.newThread({.url = server.url("/api/chat"), .isProtocolGuessed = true}));
        QCOMPARE(talk.say("Hi"), "refused");
        QCOMPARE(talk.retry(), "success");
        QCOMPARE(talk.say("More"), "success");
        const Json said = server.input(1)["messages"].at(0);
        QVERIFY(said["content"].is("Hi") && said["parts"].at(0)["text"].is("Hi"));
        QVERIFY(!server.input(2)["trigger"].exists() && !server.input(2)["messages"].at(0)["parts"].exists());
    }

    void namesVersion4()
    {
        test::Reply old = refusal(200, "0:\"Hi\"\n", "text/plain");
        old.headers.emplace_back("x-vercel-ai-data-stream", "v1");
        Route route({old});
        QCOMPARE(route.talk.say("Hi"), "refused");
        QVERIFY(route.talk->summary().run.error.find("AI SDK 4") != std::string::npos);
    }
};

SIGHTGLASS_TEST(AiSdkClientTest)
#include "client_test.moc"
