#include "core/clients/settings.h"
#include "core/protocols/discovery.h"
#include "tests/interop/langgraph/chat.h"
#include "tests/interop/langgraph/flaky_proxy.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Kind = Answer::Kind;

Json ask(const std::vector<std::string> &route, const Json &body = {})
{
    return Json::parseOrAbsent(fetch(langGraphUrl(), route, body));
}

Connection connectionTo(const QString &graph)
{
    QFETCH_GLOBAL(QString, protocol);
    return {.url = langGraphUrl(), .protocol = protocol, .agent = graph};
}

} // namespace

class LangGraphServerTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::newRow("v3") << "langgraph-v3";
        QTest::newRow("runs") << "langgraph-runs";
    }

    void conversations_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QStringList>("answers");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char *graph, const char *message, const QStringList &answers,
                            const char *shown) {
            QTest::addRow("%s %.20s", graph, qPrintable(answers.join(' ')))
                << graph << message << answers << shown;
        };
        row("chat", "Hello", {}, "日本語");
        row("tools", "Weather in Copenhagen and Rome?", {}, "\"Rome\",\"celsius\"");
        row("reasoning_openai", "Is 91 prime?", {}, "Try small factors");
        row("reasoning_anthropic", "Think, then check Oslo", {}, "The tool says 12");
        row("subgraphs", "Lisbon", {}, "flights: Lisbon");
        row("approve", "Email Ada", {"approve"}, "sent to ada@");
        row("approve", "Email Ada",
            {R"({"decisions":[{"type":"edit","edited_action":{"name":"send_email","args":{"to":"b@example.com","subject":"S","body":"B"}}}]})"},
            "sent to b@");
        row("approve_per_call", "Email Ada and delete the draft", {"approve", "approve"}, "Both requests");
        row("approve_snake", "Email Ada", {"reject"}, "request is handled");
        row("inbox", "Email Ada", {"approve"}, "sent to ada@");
        row("ask_twice", "Ship it", {"first", "false"}, "first");
        row("ask_parallel", "Sign", {"one", "two"}, "Sign-offs");
        row("subgraph_ask", "Lisbon", {"window"}, "Booked seat: window");
        row("client_tools", "Make the background blue", {"ok"}, "blue now");
    }

    void conversations()
    {
        QFETCH(QString, graph);
        QFETCH(QString, message);
        QFETCH(QStringList, answers);
        QFETCH(QString, shown);
        Connection connection = connectionTo(graph);
        if (graph == "client_tools")
            connection.settings.set("tools", *toolsSetting.parse(R"({"name":"set_background"})", {}));
        Chat chat(connection);
        std::string outcome = chat.say(message);
        for (const QString &answer : answers) {
            const Kind kind = answer == "approve" ? Kind::Approve
                            : answer == "reject"  ? Kind::Reject
                                                  : Kind::Respond;
            outcome = chat.answer(kind, kind == Kind::Respond ? answer.toStdString() : "",
                                  chat->heldAnswers().size());
        }
        QCOMPARE(outcome, "success");
        QString all;
        for (const Row &row : chat.rows())
            all += QString::fromStdString(
                row.text.read() + (row.as<ToolRow>() ? row.as<ToolRow>()->result.value_or("").read() : ""));
        QVERIFY2(all.contains(shown), qPrintable(all));
        QCOMPARE(chat.disagreement(), "");
    }

    void stopCancelsAndContinueGoesOn()
    {
        Connection connection = connectionTo("slow");
        connection.settings.set("configurable", Json::object({{"wait_ms", 1}}));
        Chat chat(connection);
        QVERIFY(chat->send({"Count slowly"}));
        QTRY_VERIFY_WITH_TIMEOUT(chat.lastText().starts_with("one"), patience);
        chat->stop();
        QCOMPARE(chat.settle(), "cancelled");
        QCOMPARE(ask({"threads", chat->summary().threadId, "runs"}).at(0)["status"].string(), "interrupted");
        QVERIFY(chat.lastText().starts_with("one"));
        QCOMPARE(chat.disagreement(), "");
        QCOMPARE(chat.retry(), "success");
        QCOMPARE(chat.disagreement(), "");
    }

    void aDroppedLinkLosesAndDoublesNothing()
    {
        FlakyProxy proxy(langGraphUrl());
        Connection connection = connectionTo("chat");
        connection.url = proxy.url();
        Chat chat(connection);
        std::vector<std::string> shown;
        connect(chat.thread(), &ThreadSession::rowsChanged, this, [&] { shown.push_back(chat.lastText()); });
        QVERIFY(chat->send({"Count slowly"}));
        QTRY_VERIFY_WITH_TIMEOUT(chat.lastText().starts_with("one"), patience);
        QVERIFY(chat->isBusy());
        proxy.dropAll();
        QCOMPARE(chat.settle(), "success");
        // The closing snapshot would hide a fault, so every text on the way must lead to the last.
        for (const std::string &text : shown)
            QVERIFY2(text == "Count slowly" || chat.lastText().starts_with(text), text.c_str());
        QCOMPARE(chat.disagreement(), "");
    }

    void editAndRegenerateKeepEachAttempt()
    {
        Chat chat(connectionTo("chat"));
        chat.say("A");
        chat.say("B");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(2), .text = "C"})), "success");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(3)})), "success");
        QCOMPARE(chat.texts(), "A | You said: A | C (3/3) | You said: C");
        QCOMPARE(chat.disagreement(), "");

        chat.settle(chat->showAttempt(chat.textRow(2), 1));
        QCOMPARE(chat.say("D"), "success");
        QCOMPARE(chat.texts(), "A | You said: A | B (1/3) | You said: B | D | You said: D");
        QCOMPARE(chat.disagreement(), "");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(0), .text = "E"})), "success");
        QCOMPARE(chat.texts(), "E (2/2) | You said: E");
        QCOMPARE(chat.disagreement(), "");
    }

    void anEditIsNeverTakenForAnAnswer()
    {
        Chat chat(connectionTo("ask"));
        QCOMPARE(chat.say("A"), "interrupt");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(0), .text = "B"})), "interrupt");
        QCOMPARE(chat.answer(Kind::Respond, "yes"), "success");
        QCOMPARE(chat->summary().state["answers"].serialize(), R"(["yes"])");
        QVERIFY2(chat.texts().startsWith("B (2/2)"), qPrintable(chat.texts()));
        QCOMPARE(chat.disagreement(), "");
    }

    void aForkStartsAtItsCheckpointAndOnlyAtOneThatExists()
    {
        Chat chat(connectionTo("tools"));
        chat.say("Weather in Oslo?");
        const Row checkpoint = chat.rowsOf<CheckpointRow>().at(1);
        const std::string call = chat.rowsOf<ToolRow>().at(0).as<ToolRow>()->callId;
        QCOMPARE(chat.settle(chat->attempt(
                     {.row = checkpoint.id, .checkpoint = checkpoint.as<CheckpointRow>()->checkpointId})),
                 "success");
        QCOMPARE(chat.rowsOf<ToolRow>().at(0).as<ToolRow>()->callId, call);
        QCOMPARE(chat.texts(), "Weather in Oslo? (2/2) | It is 12 °C and clear in Oslo.");
        QCOMPARE(chat.disagreement(), "");

        const std::string unknown = "1f200000-0000-6000-8000-000000000000";
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(1), .checkpoint = unknown})), "refused");
        QVERIFY2(chat.rows().back().text.read().find("no checkpoint") != std::string::npos,
                 chat.rows().back().text.read().c_str());
    }

    void anotherClientsThreadIsListedOpenedAndAnswered()
    {
        const std::string id = ask({"threads"}, Json::object())["thread_id"].string();
        const Json input = *Json::parse(R"({"messages":[{"role":"user","content":"Email Ada"}]})");
        ask({"threads", id, "runs", "wait"}, Json::object({{"assistant_id", "approve"}, {"input", input}}));
        QList<ServerThread> listed;
        listServerThreads(connectionTo({}), {}, this,
                          [&](const Result<ServerThreadPage> &page) { listed = page->threads; });
        QTRY_VERIFY_WITH_TIMEOUT(!listed.isEmpty(), patience);
        const auto found = std::ranges::find(listed, QString::fromStdString(id), &ServerThread::id);
        QVERIFY(found != listed.end());
        QCOMPARE(found->title, "Email Ada");

        Chat first(connectionTo(found->agent));
        Chat second(connectionTo(found->agent));
        QCOMPARE(first.settle(first->loadFromServer(found->id)), "interrupt");
        QCOMPARE(second.settle(second->loadFromServer(found->id)), "interrupt");
        QCOMPARE(first.answer(Kind::Approve), "success");
        QCOMPARE(first.disagreement(), "");
        QCOMPARE(second.answer(Kind::Reject), "refused");
        QVERIFY(second->summary().questions.empty());
        QCOMPARE(second.lastText(), "The email request is handled.");
    }

    void theCommandLineNeedsOnlyTheUrlAndAKey()
    {
        QFETCH_GLOBAL(QString, protocol);
        QStringList call = {
            "run",     langGraphUrl(Access::Locked), "--agent", "shared_state", "--message", "Soup", "--json",
            "--input", R"({"revision":41})"};
        if (protocol.endsWith("runs"))
            call << "--protocol" << protocol;
        QVERIFY(runCli(call).errors.contains("401"));
        const Json result = runCli(call << "--header" << "x-api-key: " + peerKey()).json();
        QCOMPARE(result["protocol"].string() + ' ' + result["outcome"].string(), "langgraph success");
        QVERIFY(result["state"]["revision"].toInteger() > 41);
    }
};

SIGHTGLASS_TEST(LangGraphServerTest)
#include "server_test.moc"
