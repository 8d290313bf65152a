#include "core/protocols/discovery.h"
#include "tests/core/adk/frames.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

test::Reply data(const QString &loose, int status = 200)
{
    return refusal(status, jsonText(loose));
}

test::Reply stream(const QStringList &frames, test::Reply::Then then = test::Reply::Then::End)
{
    return {streamOf(frames), then};
}

struct Chat {
    explicit Chat(std::deque<test::Reply> replies)
        : server(std::move(replies))
    {
    }

    std::string sentParts(size_t request) const
    {
        return server.input(request)["newMessage"]["parts"].serialize();
    }

    ScriptedServer server;
    Workspace workspace;
    Connection connection{.url = server.url(""), .protocol = "adk", .agent = "app"};
    Conversation talk{workspace.newThread(connection)};
};

} // namespace

class AdkClientTest : public QObject
{
    Q_OBJECT

private slots:
    void makesOneSessionAndSendsOnlyWhatIsNew()
    {
        Chat chat({data(session({}, "{plan:'free'}")), stream({answered("a", "One")}),
                   stream({answered("a", "Two")})});
        chat.connection.settings.set("user", "a/b c");
        chat.connection.settings.set("extraInput", json("{locale:'da'}"));
        chat.talk->setConnection(chat.connection);
        QCOMPARE(chat.talk.settle(chat.talk->send({"Hi", {{"a.png", "image/png", "PNG"}}})), "success");
        QCOMPARE(chat.talk.say("More"), "success");

        QCOMPARE(chat.server.requests()[0].url, "/apps/app/users/a%2Fb%20c/sessions");
        QCOMPARE(chat.sentParts(1),
                 jsonText("[{text:'Hi'},{inlineData:{mimeType:'image/png',data:'UE5H'}}]"));
        QCOMPARE(
            chat.server.input(2).serialize(),
            jsonText("{appName:'app',userId:'a/b c',sessionId:'s',streaming:true,stateDelta:{locale:'da'},"
                     "newMessage:{role:'user',parts:[{text:'More'}]}}"));
        QCOMPARE(chat.talk->summary().state.serialize(), jsonText("{plan:'free',locale:'da'}"));
        QCOMPARE(chat.talk.problems() + chat.talk.lints(), "");
    }

    void answersInTheAgentsTerms_data()
    {
        using enum Answer::Kind;
        QTest::addColumn<QStringList>("frames");
        QTest::addColumn<Answer::Kind>("kind");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("response");
        const auto input = [](const QString &schema) {
            return QStringList{frame(
                "a", "{functionCall:{id:'i',name:'adk_request_input',args:{message:'Seats?',response_schema:"
                         + schema + "}}}")};
        };
        const QStringList plain{confirmation("a")};
        const QStringList proposing{confirmation("a", "payload:{amount:80}")};
        const QString waits = call("a", "c", "longRunningToolIds:['c']");
        const QString confirms = "id:'b',name:'adk_request_confirmation',response:";
        const QString inputs = "id:'i',name:'adk_request_input',response:";
        const QString returns = "id:'c',name:'look',response:";
        QTest::newRow("approve") << plain << Approve << "" << confirms + "{confirmed:true}";
        QTest::newRow("reject") << plain << Reject << "Too risky" << confirms + "{confirmed:false}";
        QTest::newRow("words do not confirm") << plain << Respond << "yes" << "";
        QTest::newRow("approve a proposal")
            << proposing << Approve << "" << confirms + "{confirmed:true,payload:{amount:80}}";
        QTest::newRow("change a proposal") << proposing << Respond << "{confirmed:true,payload:{amount:5}}"
                                           << confirms + "{confirmed:true,payload:{amount:5}}";
        QTest::newRow("a bare value") << input("null") << Respond << "aisle" << inputs + "{result:'aisle'}";
        const QStringList typed = input("{type:'OBJECT',properties:{seats:{type:'INTEGER'}}}");
        QTest::newRow("by the schema") << typed << Respond << "{seats:4}" << inputs + "{seats:4}";
        QTest::newRow("against the schema") << typed << Respond << "{seats:'four'}" << "";
        QTest::newRow("a tool's result")
            << QStringList{waits} << Respond << "{rows:2}" << returns + "{rows:2}";
        QTest::newRow("a tool's failure")
            << QStringList{waits} << Reject << "No disk" << returns + "{error:'No disk'}";
        QTest::newRow("after an interim result")
            << QStringList{waits, result("a", "c")} << Respond << "done" << returns + "{result:'done'}";
    }
    void answersInTheAgentsTerms()
    {
        QFETCH(QStringList, frames);
        QFETCH(Answer::Kind, kind);
        QFETCH(QString, text);
        QFETCH(QString, response);
        Chat chat({data(session({})), stream(frames), stream({answered("a", "Thanks")})});
        chat.talk.say("Hi");
        QCOMPARE(chat.talk->summary().questions.size(), 1U);
        chat.talk.answer(kind, jsonText(text));
        QCOMPARE(chat.talk->summary().questions.size(), response.isEmpty() ? 1U : 0U);
        QCOMPARE(chat.server.requests().size(), response.isEmpty() ? 2U : 3U);
        if (!response.isEmpty())
            QCOMPARE(chat.sentParts(2), jsonText("[{functionResponse:{" + response + "}}]"));
    }

    void aMessageMayPassOverAnInterimResultOnly()
    {
        const QString waits = call("a", "c", "longRunningToolIds:['c']");
        Chat chat({data(session({})), stream({waits, result("a", "c")}),
                   stream({call("a", "a"), confirmation("a")})});
        QCOMPARE(chat.talk.say("Hi"), "success");
        QCOMPARE(chat.talk.say("Never mind"), "interrupt");
        QCOMPARE(chat.talk->summary().questions.size(), 1U);
        QVERIFY(chat.talk.say("Hello?").starts_with("The agent is waiting"));
    }

    void reloadsAfterADropEvenIfTheServerIsGoneAtFirst()
    {
        Chat chat({data(session({})), stream({partial("a", "One")}, test::Reply::Then::HangUp),
                   data("{detail:'Starting'}", 503),
                   data(session({whole("user", "Hi"), answered("a", "One two")}, "{n:2}"))});
        QCOMPARE(chat.talk.say("Hi"), "truncated");
        QVERIFY(chat.talk.rows().back().as<ErrorRow>()->canReload);
        QCOMPARE(chat.talk.settle(chat.talk->loadFromServer("s")), "refused");
        QCOMPARE(chat.talk.lastText(), "One");
        QCOMPARE(chat.talk.retry(), "success");
        QCOMPARE(chat.talk.lastText(), "One two");
        QCOMPARE(chat.talk.rows().size(), 3U);
        QCOMPARE(chat.talk->summary().state.serialize(), jsonText("{n:2}"));
    }

    void beginsAnewOnceTheServerHasLostTheSession()
    {
        Chat chat({data(session({})), stream({confirmation("a")}),
                   data("{error:'Session not found: s'}", 404), data(session({}).replace("'s'", "'t'")),
                   stream({answered("a", "Who?")})});
        chat.talk.say("Hi");
        QCOMPARE(chat.talk.answer(Answer::Kind::Approve), "refused");
        QVERIFY(chat.talk->summary().run.error.starts_with("The server no longer has this session"));
        QCOMPARE(chat.talk.say("Again"), "success");
        QCOMPARE(chat.talk->summary().threadId, "t");
        QCOMPARE(chat.talk.rows().front().text, "Hi");
        QCOMPARE(chat.talk.problems(), "");
    }

    void keepsAMessageThatWasRefused_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a wrong key") << 401 << "{detail:'Bad key'}" << "Bad key";
        QTest::newRow("Python's validation")
            << 422 << "{detail:[{loc:['body','state'],msg:'Wrong'}]}" << "body.state: Wrong";
        QTest::newRow("some other server") << 200 << "{hello:1}" << "other than an ADK session";
    }
    void keepsAMessageThatWasRefused()
    {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, cause);
        Chat chat({data(body, status), data(session({})), stream({answered("a", "Hello")})});
        QCOMPARE(chat.talk.say("Hi"), "refused");
        QVERIFY(QString::fromStdString(chat.talk->summary().run.error).contains(cause));
        QCOMPARE(chat.talk.retry(), "success");
        QCOMPARE(chat.sentParts(2), jsonText("[{text:'Hi'}]"));
        QCOMPARE(chat.talk.rowsOf<TextRow>().size(), 2U);
    }

    void branchesOnlyAtTheFirstMessage()
    {
        Chat chat({data(session({})), stream({answered("a", "One")}), stream({answered("a", "Two")}),
                   data(session({}).replace("'s'", "'t'")), stream({answered("a", "Uno")})});
        chat.talk.say("Hi");
        chat.talk.say("More");
        QVERIFY(chat.talk.settle(chat.talk->attempt({.row = chat.talk.rows().back().id}))
                    .starts_with("Nothing was sent"));
        QCOMPARE(chat.talk.settle(chat.talk->attempt({.row = chat.talk.rows().front().id, .text = "Hola"})),
                 "success");
        QCOMPARE(chat.server.input(4)["sessionId"].string(), "t");
        QCOMPARE(chat.talk.rowsOf<TextRow>().size(), 2U);
        QCOMPARE(chat.talk.rows().front().attempt->count, 2U);
    }

    void listsPythonsSessionsNewestFirst()
    {
        const test::Reply read = data(session({whole("user", "Hi  there")}));
        const Chat chat({data("[{id:'old',appName:'app',lastUpdateTime:1700000000.5},{id:'new',appName:'app',"
                              "lastUpdateTime:1800000000.0}]"),
                         read, read});
        QList<ServerThread> threads;
        listServerThreads(chat.connection, {}, this,
                          [&](const Result<ServerThreadPage> &page) { threads = page->threads; });
        QTRY_COMPARE(threads.size(), 2);
        QCOMPARE(threads.first().id + ": " + threads.first().title, "new: Hi there");
        QCOMPARE(threads.last().updatedAt.toMSecsSinceEpoch(), 1700000000500);
    }
};

SIGHTGLASS_TEST(AdkClientTest)
#include "client_test.moc"
