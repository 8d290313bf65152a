#include "core/approvals/breakpoint.h"
#include "core/json/patch_between.h"
#include "core/protocols/discovery.h"
#include "tests/interop/langgraph/chat.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Kind = Answer::Kind;

/// With single quotes for double ones.
Json looseJson(QString text)
{
    return Json::parseOrAbsent(text.replace(u'\'', u'"').toStdString());
}

/// A graph of the Python stand-in is written "py:NAME".
Connection stoppingAt(const QString &graph, const QString &breakpoints)
{
    return {.url = graph.startsWith("py:") ? pythonLangGraphUrl() : langGraphUrl(),
            .protocol = "langgraph-v3",
            .agent = graph.section(u':', -1),
            .settings = Json::object({{"breakpoints", looseJson(breakpoints)}})};
}

std::string placeOf(const Chat &chat)
{
    const Question *breakpoint = breakpointAmong(chat->summary().questions);
    return breakpoint ? breakpoint->prompt.substr(breakpoint->prompt.find("before")) : "";
}

Json stateOf(const Chat &chat)
{
    std::optional<Result<Json>> state;
    readState(*chat->connection(), chat->summary().threadId, {}, chat.thread(),
              [&](const Result<Json> &read) { state = read; });
    return QTest::qWaitFor([&] { return state.has_value(); }, patience) && *state ? **state : Json();
}

QString shownIn(const Chat &chat)
{
    QStringList shown;
    for (const Row &row : chat.rows()) {
        if (const auto *call = row.as<ToolRow>())
            shown << QString::fromStdString(call->name + '='
                                            + (call->result ? call->result->read() : "none"));
        else if (row.as<TextRow>())
            shown << QString::fromStdString(row.text.read());
    }
    return shown.join(" | ");
}

} // namespace

class LangGraphBreakpointsTest : public QObject
{
    Q_OBJECT

private slots:
    void theGraphsOwnBreakpointHolds_data()
    {
        QTest::addColumn<QString>("breakpoints");
        QTest::newRow("alone, on v3") << "";
        QTest::newRow("beside one of ours") << "{'before':['agent']}";
    }
    void theGraphsOwnBreakpointHolds()
    {
        QFETCH(QString, breakpoints);
        Chat chat(stoppingAt("breakpoint", breakpoints));
        QCOMPARE(chat.say("Weather in Oslo?"), "interrupt");
        if (!breakpoints.isEmpty())
            QCOMPARE(chat.answer(Kind::Continue), "interrupt");
        QCOMPARE(placeOf(chat), "before tools.");
        QCOMPARE(chat->status(), ThreadStatus::Paused);
        QVERIFY(!chat->answer({chat->summary().questions.front().id, Kind::Approve}));
        QCOMPARE(chat.answer(Kind::Step), "interrupt");
        QCOMPARE(placeOf(chat), "before agent.");
        QCOMPARE(chat.answer(Kind::Continue), "success");
        QCOMPARE(chat.texts(), "Weather in Oslo? | It is 12 °C and clear in Oslo.");
        QCOMPARE(chat.disagreement(), "");
    }

    void holdsThroughAnInterrupt_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("message");
        QTest::newRow("JavaScript") << "approve" << "Email Ada";
        QTest::newRow("Python") << "py:hitl" << "mail";
    }
    void holdsThroughAnInterrupt()
    {
        QFETCH(QString, graph);
        QFETCH(QString, message);
        Chat chat(stoppingAt(graph, "{'before':['tools']}"));
        QCOMPARE(chat.say(message), "interrupt");
        QVERIFY(!chat->answer({chat->summary().questions.front().id, Kind::Continue}));
        QCOMPARE(chat.answer(Kind::Approve), "interrupt");
        QCOMPARE(placeOf(chat), "before tools.");
        QCOMPARE(chat.answer(Kind::Continue), "success");
        QCOMPARE(chat.disagreement(), "");
    }

    void aStepOutlastsAnInterrupt()
    {
        Chat chat(stoppingAt("subgraph_ask", "{'before':['booking']}"));
        chat.say("Lisbon");
        QCOMPARE(chat.answer(Kind::Step), "interrupt");
        QCOMPARE(chat.answer(Kind::Respond, "window"), "interrupt");
        QCOMPARE(placeOf(chat), "before summary.");
    }

    void nothingIsLeftAfterTheLastNode()
    {
        Chat chat(stoppingAt("research", "{'after':['plan','write']}"));
        QCOMPARE(chat.settle(chat->send({.input = looseJson("{'topic':'owls'}")})), "interrupt");
        QCOMPARE(chat.answer(Kind::Continue), "success");
        QVERIFY(chat->summary().questions.empty());
        QVERIFY2(chat.texts().contains("# Report on owls"), qPrintable(chat.texts()));
    }

    void goesOnWithAnEdit_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("breakpoints");
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("shown");
        QTest::addColumn<QString>("log");
        const auto row = [](const char *name, const char *graph, const char *message, const char *breakpoints,
                            const char *edit, const char *shown, const char *log = "") {
            QTest::newRow(name) << graph << message << breakpoints << edit << shown << log;
        };
        const char *beforeTools = "{'before':['tools']}";
        const char *newResult = "[{'op':'replace','path':'/messages/2/content','value':'rain'}]";
        const char *noCall = "[{'op':'remove','path':'/messages/1'}]";
        row("a result", "tools", "Weather in Oslo?", "{'after':['tools']}", newResult, "get_weather=rain");
        row("a result, Python", "py:chat", "mail", "{'after':['tools']}", newResult,
            "mail=rain | Reply to rain$");
        row("arguments", "tools", "Weather in Oslo?", beforeTools,
            "[{'op':'replace','path':'/messages/1/tool_calls/0/args/city','value':'Rome'}]", "=.*\"Rome\"");
        row("arguments, Python", "py:chat", "mail", beforeTools,
            "[{'op':'replace','path':'/messages/1/tool_calls/0/args/to','value':'Bo'}]", "mail=sent to Bo");
        row("a result in place of the tool's", "py:chat", "mail", beforeTools,
            "[{'op':'add','path':'/messages/-','value':{'type':'tool','content':'faked'}},"
            "{'op':'copy','from':'/messages/1/tool_calls/0/id','path':'/messages/2/tool_call_id'}]",
            "^mail \\| mail=faked \\| Reply to faked$");
        row("a removal", "tools", "Weather in Oslo?", beforeTools, noCall, "^Weather in Oslo\\?$");
        row("removals, Python", "py:chat", "mail", "{'after':['tools']}",
            "[{'op':'remove','path':'/messages/2'},{'op':'remove','path':'/messages/1'},"
            "{'op':'replace','path':'/messages/0/content','value':'Then'}]",
            "^Then \\| Reply to Then$");
        const char *newLog = "[{'op':'replace','path':'/log/0','value':'mine'}]";
        row("a list that appends", "shared_state", "Salt", "{'before':['bump']}", newLog, "You said",
            "['mine','bump']");
        row("an addition to it", "shared_state", "Salt", "{'before':['bump']}",
            "[{'op':'add','path':'/log/-','value':'mine'}]", "You said", "['edit','mine','bump']");
        row("after a Command", "py:jumps", "Go", "{'before':['land']}", newLog, "^Go \\| mine$", "['mine']");
        row("after parallel tasks", "fanout", "a, b", "{'before':['gather']}",
            "[{'op':'remove','path':'/done/0'}]", "Finished 1 items");
    }
    void goesOnWithAnEdit()
    {
        QFETCH(QString, graph);
        QFETCH(QString, message);
        QFETCH(QString, breakpoints);
        QFETCH(QString, edit);
        QFETCH(QString, shown);
        QFETCH(QString, log);
        Chat chat(stoppingAt(graph, breakpoints));
        QCOMPARE(chat.say(message), "interrupt");
        chat.answer(Kind::Continue, looseJson(edit).serialize());
        QCOMPARE(chat->summary().run.error, "");
        QCOMPARE(chat->summary().run.outcome, Outcome::Success);
        QVERIFY2(shownIn(chat).contains(QRegularExpression(shown)), qPrintable(shownIn(chat)));
        QCOMPARE(chat->summary().state["log"].toText(), looseJson(log).toText());
        QCOMPARE(chat.disagreement(), "");
    }

    void putsAMessageInFrontOfTheOthers()
    {
        for (const auto &[graph, message] : {std::pair("tools", "Weather in Oslo?"), {"py:chat", "mail"}}) {
            Chat chat(stoppingAt(graph, "{'after':['tools']}"));
            chat.say(message);
            const Json before = stateOf(chat)["messages"];
            const Json edit =
                looseJson("[{'op':'add','path':'/messages/0','value':{'type':'human','content':'First'}}]");
            QCOMPARE(chat.answer(Kind::Continue, edit.serialize()), "success");
            const Json after = stateOf(chat)["messages"];
            QCOMPARE(after.at(0)["content"].string(), "First");
            QVERIFY(after.size() == 5 && std::ranges::equal(after.items().subspan(1, 3), before.items()));
            QVERIFY(chat.texts().startsWith("First | "));
        }
    }

    void anEditThatIsNotTakenChangesNothing()
    {
        Chat chat(stoppingAt("shared_state", "{'before':['bump']}"));
        chat.say("Salt");
        const Json before = stateOf(chat);
        Json after = before;
        after.set("revision", 40);
        after.set("misspelt", 1);
        QCOMPARE(chat.answer(Kind::Continue, patchBetween(before, after).serialize()), "refused");
        QVERIFY2(chat->summary().run.error.find("\"misspelt\"") != std::string::npos,
                 chat->summary().run.error.c_str());
        QCOMPARE(stateOf(chat).serialize(), before.serialize());
        chat.settle(chat->loadFromServer(QString::fromStdString(chat->summary().threadId)));
        QCOMPARE(placeOf(chat), "before bump.");
        QCOMPARE(chat.answer(Kind::Continue), "success");
        QCOMPARE(chat->summary().state["revision"].serialize(), "1");
    }

    void anEditCanBeMendedAndMadeAgain()
    {
        Chat chat(stoppingAt("py:chat", "{'after':['tools']}"));
        chat.say("mail");
        const auto adding = [](const QString &path) {
            return looseJson("[{'op':'add','path':'" + path + "','value':'rain'}]").serialize();
        };
        QCOMPARE(chat.answer(Kind::Continue, adding("/content")), "refused");
        QCOMPARE(chat.answer(Kind::Continue, adding("/messages/2/content")), "success");
        QCOMPARE(chat.lastText(), "Reply to rain");
    }

    void doesNotPassABreakpointThatItHasNotShown()
    {
        Chat chat(stoppingAt("tools", "{'before':['tools']}"));
        chat.say("Weather in Oslo?");
        fetch(langGraphUrl(), {"threads", chat->summary().threadId, "runs", "wait"},
              looseJson("{'assistant_id':'tools','input':null,'interrupt_before':['agent']}"));
        QCOMPARE(chat.answer(Kind::Continue), "refused");
        QCOMPARE(placeOf(chat), "before agent.");
    }

    void doesNotQueueBehindAnotherClientsRun()
    {
        Chat chat(stoppingAt("slow", "{'before':['wait']}"));
        chat.say("Hello");
        const std::string thread = chat->summary().threadId;
        const Json other = Json::parseOrAbsent(fetch(langGraphUrl(), {"threads", thread, "runs"},
                                                     looseJson("{'assistant_id':'slow','input':null}")));
        QCOMPARE(chat.answer(Kind::Continue), "refused");
        fetch(langGraphUrl(), {"threads", thread, "runs", other["run_id"].string(), "cancel"},
              Json::object());
    }

    void aMessageDropsTheWorkThatIsLeft()
    {
        Chat chat(stoppingAt("breakpoint", ""));
        chat.say("Weather in Oslo?");
        QCOMPARE(chat.say("Never mind"), "success");
        QVERIFY2(shownIn(chat).endsWith("=none | Never mind | You said: Never mind"),
                 qPrintable(shownIn(chat)));
        QCOMPARE(chat.disagreement(), "");
    }

    void runStopsAndGoesOn()
    {
        const auto run = [](const QStringList &options) {
            return runCli(QStringList{"run", langGraphUrl(), "--agent", "tools"} + options);
        };
        const auto stopped = run({"--message", "Weather in Oslo?", "--break-before", "tools", "--break-after",
                                  "tools", "--answer", "continue"});
        QCOMPARE(stopped.exitCode, 0);
        QVERIFY2(stopped.errors.contains("before agent"), qPrintable(stopped.errors));
        const QString thread = stopped.errors.section("--thread ", 1).section(u' ', 0, 0);
        QVERIFY(run({"--thread", thread, "--answer", "continue"}).output.contains("clear in Oslo"));

        const auto unknown = run({"--message", "Hello", "--break-after", "tool"});
        QCOMPARE(unknown.exitCode, 2);
        QVERIFY2(unknown.errors.contains("no node \"tool\". It has agent, tools."),
                 qPrintable(unknown.errors));
        const auto other = run({"--message", "Hello", "--break-after", "tools", "--protocol", "ag-ui"});
        QCOMPARE(other.exitCode, 2);
        QVERIFY2(other.errors.contains("has no breakpoints"), qPrintable(other.errors));
    }
};

SIGHTGLASS_TEST(LangGraphBreakpointsTest)
#include "breakpoints_test.moc"
