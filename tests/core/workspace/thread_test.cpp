#include "core/threads/replay_runner.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QSignalSpy>

using namespace sightglass;
using namespace sightglass::test;
using namespace std::chrono_literals;
using Kind = Answer::Kind;
using Then = Reply::Then;

namespace {

/// A thread with a server of its own.
struct Chat : Conversation {
    Chat(Workspace &workspace, std::deque<Reply> replies)
        : Conversation(workspace.newThread({}))
        , server(std::move(replies))
    {
        thread()->setConnection({.url = server.url()});
    }

    ScriptedServer server;
};

/// More text for the last run that `server` was asked for.
std::string deltas(const ScriptedServer &server, size_t count, const std::string &text)
{
    const Json delta = Json::object({{"type", "TEXT_MESSAGE_CONTENT"},
                                     {"messageId", "text-" + server.input(0)["runId"].string()},
                                     {"delta", text}});
    return sse(std::vector(count, delta.serialize()));
}

} // namespace

class ThreadTest : public QObject
{
    Q_OBJECT

    Workspace m_workspace;

private slots:
    void holdsAConversation()
    {
        Chat chat(m_workspace, {runSaying("Hello"), runSaying("Again")});
        QCOMPARE(chat->title(), "New thread");
        QVERIFY(chat->send({"First\nwords"}));
        QVERIFY(chat->isBusy());
        QVERIFY(!chat->send({"Too soon"}));
        QCOMPARE(chat.settle(), "success");
        QCOMPARE(chat.say("Second"), "success");

        QCOMPARE(chat->title(), "First words");
        QCOMPARE(chat.rowsOf<TextRow>().size(), 4);
        QCOMPARE(chat.lastText(), "Again");
        QCOMPARE(chat.problems() + chat.lints(), "");
        QCOMPARE(chat.server.input(1)["threadId"], chat.server.input(0)["threadId"]);
        QCOMPARE(chat.server.input(1)["messages"].at(1)["content"].string(), "Hello");
        QCOMPARE(headerValue(chat.server.requests()[0].headers, "accept"), "text/event-stream");
        QCOMPARE(chat.retry(), "Only a run that failed can be tried again.");
    }

    void explainsAFailureAndKeepsTheText_data()
    {
        QTest::addColumn<Reply>("reply");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("kept");
        QTest::newRow("401") << refusal(401, R"({"error":"Bad key"})") << "refused" << "Bad key" << "Hi";
        QTest::newRow("422") << refusal(422, R"({"detail":"No state"})") << "refused" << "No state" << "Hi";
        QTest::newRow("a page") << refusal(200, "<html><title>Log in</title></html>", "text/html")
                                << "refused"
                                << "Log in" << "Hi";
        QTest::newRow("cut short") << unfinishedRun("Part", Then::HangUp) << "truncated" << "dropped"
                                   << "Part";
        QTest::newRow("a stall") << unfinishedRun("Part", Then::Hold) << "truncated" << "nothing for 2 s"
                                 << "Part";
    }
    void explainsAFailureAndKeepsTheText()
    {
        QFETCH(Reply, reply);
        QFETCH(QString, words);
        Chat chat(m_workspace, {reply, runSaying("Mended")});
        chat->setConnection({.url = chat.server.url(), .idleTimeout = 2s});
        QTEST(QString::fromStdString(chat.say("Hi")), "outcome");
        QTEST(QString::fromStdString(chat.lastText()), "kept");
        const Row error = chat.rowsOf<ErrorRow>().at(0);
        const std::string shown = error.text.read() + error.as<ErrorRow>()->details;
        QVERIFY2(QString::fromStdString(shown).contains(words), shown.c_str());

        QCOMPARE(chat.retry(), "success");
        QCOMPARE(chat.lastText(), "Mended");
        QCOMPARE(chat.server.input(1)["messages"], chat.server.input(0)["messages"]);
    }

    void holdsRetryAsLongAsTheServerAsks_data()
    {
        QTest::addColumn<QString>("protocol");
        for (const char *protocol : {"ag-ui", "adk", "langgraph-v3", "langgraph-runs"})
            QTest::newRow(protocol) << protocol;
    }
    void holdsRetryAsLongAsTheServerAsks()
    {
        QFETCH(QString, protocol);
        Reply limited = refusal(429, R"({"detail":"Slow down"})");
        limited.headers.emplace_back("retry-after", "3600");
        Chat chat(m_workspace, {limited, limited, limited});
        chat->setConnection({.url = chat.server.url(), .protocol = protocol, .agent = "app"});
        QCOMPARE(chat.say("Hi"), "refused");
        QCOMPARE(
            chat.rowsOf<ErrorRow>().at(0).text,
            "The server is limiting requests (HTTP 429): Slow down. The server asks to wait 3600 seconds.");
        QVERIFY(chat->retryWait() > 50min && chat->retryWait() <= 1h);
        QVERIFY(chat.retry().starts_with("The server has asked to wait."));
    }

    void retriesWithAMendedConnection()
    {
        Chat chat(m_workspace, {runSaying("Found")});
        chat->setConnection({.url = ScriptedServer::closedUrl()});
        QCOMPARE(chat.say("Hi"), "refused");
        QVERIFY(chat->summary().run.error.starts_with("Nothing is listening on 127.0.0.1:"));

        chat->setConnection({.url = chat.server.url(), .headers = {{"Accept", "*/*"}}});
        QCOMPARE(chat.retry(), "success");
        QCOMPARE(headerValue(chat.server.requests()[0].headers, "accept"), "*/*");
        QCOMPARE(chat.rowsOf<TextRow>().size(), 2);
    }

    void stopsAndKeepsThePartialAnswer()
    {
        Chat chat(m_workspace, {unfinishedRun("So far", Then::Hold), runSaying("Next")});
        QVERIFY(chat->send({"Hi"}));
        QTRY_COMPARE(chat.lastText(), "So far");
        chat->stop();
        QCOMPARE(chat.settle(), "truncated");
        QVERIFY(chat->summary().run.stoppedByUser);
        QCOMPARE(chat.lastText(), "So far");
        QTRY_VERIFY(!chat.server.held());
        QCOMPARE(chat.say("Go on"), "success");
    }

    void sendsTheAnswersOfOnePauseTogether()
    {
        Chat chat(m_workspace, {runAsking({"a", "b"}), runSaying("Done")});
        QCOMPARE(chat.say("Hi"), "interrupt");
        QVERIFY(!chat->send({"Never mind"}));
        QVERIFY(!chat->answer({"c", Kind::Approve}));
        QCOMPARE(chat.answer(Kind::Approve), "interrupt");
        QCOMPARE(chat.answer(Kind::Reject), "interrupt");
        QCOMPARE(chat->heldAnswers().size(), 1);
        QCOMPARE(chat.answer(Kind::Approve, "", 1), "success");

        QVERIFY(chat->heldAnswers().empty());
        const Json resume = chat.server.input(1)["resume"];
        QCOMPARE(resume.size(), 2);
        QCOMPARE(resume.at(0)["payload"].serialize(), R"({"approved":false})");
        QCOMPARE(resume.at(1)["payload"].serialize(), R"({"approved":true})");
    }

    void sendsAnAnswerOnceHoweverOftenItIsGiven()
    {
        Chat chat(m_workspace, {runAsking({"a"}), unfinishedRun("Working", Then::Hold)});
        QCOMPARE(chat.say("Hi"), "interrupt");
        QVERIFY(chat->answer({"a", Kind::Approve}));
        QVERIFY(!chat->answer({"a", Kind::Approve}));
        QTRY_COMPARE(chat.lastText(), "Working");
        QVERIFY(!chat->answer({"a", Kind::Approve}));
        chat->stop();
        QCOMPARE(chat.settle(), "truncated");
        QCOMPARE(chat.server.requests().size(), 2);
    }

    void answersAPauseWhoseResponseIsStillOpen()
    {
        Reply lingering = runAsking({"a"});
        lingering.then = Then::Hold;
        Chat chat(m_workspace, {lingering, runSaying("Done")});
        QVERIFY(chat->send({"Hi"}));
        QTRY_COMPARE(chat->summary().questions.size(), 1);
        QVERIFY(chat->answer({"a", Kind::Approve}));
        QCOMPARE(chat.answer(Kind::Approve), "success");
        QCOMPARE(chat.server.requests().size(), 2);
    }

    void takesAFloodInAtMostOneChangeSetAFrame()
    {
        Chat chat(m_workspace, {unfinishedRun("", Then::Hold)});
        const QSignalSpy changes(chat.thread(), &ThreadSession::rowsChanged);
        QElapsedTimer clock;
        clock.start();
        QVERIFY(chat->send({"Hi"}));
        QTRY_VERIFY(chat.server.held());
        chat.server.held()->write(deltas(chat.server, 12'000, std::string(1000, 'x')));
        chat.server.held()->end();
        QCOMPARE(chat.settle(), "truncated");

        QCOMPARE(chat.lastText().size(), 12'000'000);
        const auto frames = clock.elapsed() / ReplayRunner::frame.count();
        QVERIFY(changes.size() <= frames + 1);
    }

    void streamsInManyThreadsAndClosesThemMidway()
    {
        std::deque<Chat> chats;
        for (int i = 0; i < 8; ++i)
            QVERIFY(
                chats.emplace_back(m_workspace, std::deque{unfinishedRun("On", Then::Hold)})->send({"Hi"}));
        QTRY_COMPARE(std::ranges::count(chats, "On", &Chat::lastText), 8);

        for (Chat &chat : chats) {
            chat.server.held()->write(deltas(chat.server, 2000, "more "));
            connect(chat.thread(), &ThreadSession::rowsChanged, this,
                    [this, thread = chat.thread()] { m_workspace.closeThread(thread); });
        }
        for (Chat &chat : chats) {
            QTRY_VERIFY(!chat.server.held());
            QVERIFY(!m_workspace.threads().contains(chat.thread()));
        }
    }
};

SIGHTGLASS_TEST(ThreadTest)
#include "thread_test.moc"
