#include "core/reducers/terminal.h"
#include "core/workspace/workspace.h"
#include "tests/support/program/cli.h"
#include "tests/support/property/property.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QFile>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::string textOf(const TerminalScreen &screen)
{
    std::string text;
    for (const TerminalLine &line : screen.lines) {
        text += &line == screen.lines.data() ? "" : "/";
        for (const TerminalSpan &span : line)
            text += span.text;
    }
    return text;
}

std::string screenOf(const ThreadSession *thread, const std::string &name)
{
    const auto &agents = thread->summary().agents;
    const auto agent = std::ranges::find(agents, name, &KnownAgent::name);
    return agent != agents.end() && agent->screen ? textOf(*agent->screen) : std::string();
}

/// A word such as "queued:Ada:1" is a frame of that kind about Ada's delivery 1.
Json frameOf(const QString &word)
{
    const QStringList parts = word.split(':');
    const std::string name = parts[1].toStdString();
    const std::string number = parts.value(2).toStdString();
    if (parts[0] == "reply")
        return Json::object({{"kind", "relay_inbound"}, {"from", name}, {"event_id", "r"}, {"body", "Done"}});
    return Json::object({{"kind", (number.empty() ? "agent_" : "delivery_") + parts[0].toStdString()},
                         {"name", name},
                         {"event_id", number.empty() ? Json() : Json('e' + number)},
                         {"delivery_id", Json::unlessEmpty(parts.value(3, parts.value(2)).toStdString())}});
}

ThreadSession *attached(Workspace &workspace, const Connection &connection, const ScriptedBroker &broker)
{
    ThreadSession *thread = workspace.newThread(connection);
    std::ignore =
        QTest::qWaitFor([&] { return broker.hasSocket() && thread->status() == ThreadStatus::Idle; });
    return thread;
}

} // namespace

class RelayTest : public QObject
{
    Q_OBJECT

private slots:
    void flipsActivity_data()
    {
        QTest::addColumn<QString>("frames");
        QTest::addColumn<QString>("flips");
        QTest::newRow("once for a delivery") << "queued:A:1 injected:A:1 active:A:1 ack:A:1" << "A+queued";
        QTest::newRow("an ack can be the first sign") << "ack:A:1 idle:A" << "A+ack A-idle";
        QTest::newRow("its own reply") << "queued:A:1 reply:B reply:A" << "A+queued A-inbound";
        QTest::newRow("exit and release") << "queued:A:1 exited:A queued:A:2 released:A"
                                          << "A+queued A-exited A+queued A-released";
        QTest::newRow("a late ack") << "queued:A:1 reply:A ack:A:1" << "A+queued A-inbound";
        QTest::newRow("a late injection") << "queued:A:1 idle:A injected:A:1" << "A+queued A-idle A+injected";
        QTest::newRow("one of two fails") << "queued:A:1 queued:A:2 failed:A:1" << "A+queued";
        QTest::newRow("both fail") << "queued:A:1 queued:A:2 failed:A:2 failed:A:1" << "A+queued A-failed";
        QTest::newRow("an unknown one fails") << "queued:A:1 failed:A:2 idle:A ack:A:2" << "A+queued A-idle";
        QTest::newRow("a failure without its id") << "queued:A:1 failed:A:9:" << "A+queued A-failed";
        QTest::newRow("agents apart") << "queued:A:1 queued:a:1 idle:A" << "A+queued a+queued A-idle";
    }
    void flipsActivity()
    {
        QFETCH(QString, frames);
        Replay replay("relay");
        for (const QString &word : frames.split(' '))
            replay.push({.link = 1, .content = Entry::Data{frameOf(word).serialize()}});
        QStringList flips;
        for (const ActivityChange &change : replay.activityChanges()) {
            QCOMPARE(change.pendingDeliveries, int(change.active));
            flips << QString::fromStdString(change.name + (change.active ? '+' : '-')
                                            + change.reason.substr(change.reason.find('_') + 1));
        }
        QTEST(flips.join(' '), "flips");
    }

    void usesOrNamesEachFrame_data()
    {
        QTest::addColumn<QString>("frames");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("problems");
        const QString message = "{kind:'relay_inbound',from:'Ada',target:'Bo',event_id:'e',body:'Hi'}";
        QTest::newRow("bookkeeping") << "[{kind:'worker_ready'}," + message + ']' << "Ada to Bo: Hi" << "";
        QTest::newRow("nothing else") << "{kind:'worker_ready'}" << "" << "frame-unused";
        QTest::newRow("an unknown kind")
            << '[' + message + ",{kind:'new_kind'}]" << "Ada to Bo: Hi" << "frame-unused";
        QTest::newRow("a result") << "{kind:'agent_result',name:'Ada',data:[1]}"
                                  << "note: Ada reports a result: [1]" << "";
        QTest::newRow("a saved replay") << "{events:[" + message + "],gap:false}" << "Ada to Bo: Hi" << "";
    }
    void usesOrNamesEachFrame()
    {
        QFETCH(QString, frames);
        const Recording file = *parseRecording(jsonText(frames));
        Played played(entriesOf(file), false, *protocolOf(file));
        std::vector<Row> rows;
        played.replay().takeChanges().applyTo(rows);
        QTEST(QString::fromStdString(describe(rows)), "rows");
        QTEST(played.problems(), "problems");
    }

    void readsTheFramesOfARealBroker()
    {
        const QString path = dataPath("relay/older-broker.jsonl");
        const CliResult text = runCli({"replay", path});
        QVERIFY2(text.output.contains("dev to Ada: tell dev all done\n\nAgent:\nAda to dev: all done"),
                 qPrintable(text.output));
        const Json result = runCli({"replay", "--json", path}).json();
        QCOMPARE(result["protocol"].string(), "relay");
        QCOMPARE(result["error"].string(), "A message was not delivered to Bo: worker_exited.");
        QCOMPARE(result["problems"].serialize(), "[]");

        const QByteArray events = runCli({"events", path}).output.toUtf8();
        const Json again = runCli({"replay", "--json", "--strict", "-"}, events).json();
        QCOMPARE(again["outcome"].string(), "error");
        QCOMPARE(again["messages"].serialize(), result["messages"].serialize());
    }

    void followsAMessageToItsReply()
    {
        ScriptedBroker broker;
        Workspace workspace;
        ThreadSession *thread = attached(workspace, broker.connection(), broker);
        const QSignalSpy flips(thread, &ThreadSession::agentActivityChanged);
        QCOMPARE(thread->summary().recipients, (std::vector<std::string>{"Ada", "Bo", "#general"}));
        QCOMPARE(thread->send({"Hi"}).error().message,
                 "The broker has several agents. Name one, or a #channel.");

        QVERIFY(thread->send({.text = "Hi", .recipient = "#general"}));
        QTRY_COMPARE(describe(thread->rows()), "you to #general: Hi");
        QTRY_VERIFY(broker.requests()
                        .filter("/api/send")
                        .value(0)
                        .endsWith(R"({"from":"human:sightglass","to":"#general","text":"Hi"})"));
        const Json echo =
            json("{kind:'relay_inbound',event_id:'e1',from:'human:sightglass',target:'#general',body:'Hi'}");
        for (const char *name : {"Ada", "Bo"}) {
            broker.announce(echo);
            broker.announce("delivery_queued", name, "e1");
        }
        broker.announce("delivery_ack", "Ada", "e1");
        QTRY_COMPARE(thread->activeAgents(), QStringList({"Ada", "Bo"}));
        QCOMPARE(describe(thread->rows()), "you to #general: Hi (queued)");
        QCOMPARE(thread->status(), ThreadStatus::Running);
        QVERIFY(!thread->isBusy());

        broker.announce("delivery_ack", "Bo", "e1");
        broker.announce(json("{kind:'relay_inbound',event_id:'r',from:'Ada',target:'sightglass',body:'Hi'}"));
        broker.announce(json("{kind:'never_heard_of',name:'Bo'}"));
        broker.announce("agent_idle", "Bo");
        QTRY_COMPARE(thread->status(), ThreadStatus::Idle);
        QCOMPARE(describe(thread->rows()), "you to #general: Hi (delivered) | Ada to sightglass: Hi");
        QCOMPARE(flips.size(), 4);
        QCOMPARE(flips[0], QVariantList({"Ada", true, 1, "delivery_queued", "e1"}));
        QCOMPARE(flips[3], QVariantList({"Bo", false, 0, "agent_idle", ""}));
        QCOMPARE(thread->summary().run.number, size_t{1});
        QCOMPARE(thread->summary().problems.size(), size_t{1});
        QCOMPARE(thread->summary().problems[0].message,
                 R"(A frame of the kind "never_heard_of" cannot be shown.)");
    }

    void keepsAMessageThatIsRefused()
    {
        ScriptedBroker broker;
        broker.route("/api/send", json("{success:false,error:'No such agent'}"), 502);
        Workspace workspace;
        ThreadSession *thread = attached(workspace, broker.connection(), broker);
        QVERIFY(thread->send({.text = "Hi", .recipient = "Cy"}));
        QTRY_COMPARE(thread->status(), ThreadStatus::Failed);
        QVERIFY(describe(thread->rows()).starts_with("you to Cy: Hi (failed) | error: "));
        QVERIFY(thread->rows().back().text.read().ends_with("No such agent"));
    }

    void reconnects_data()
    {
        QTest::addColumn<int>("framesAfterRestart");
        QTest::addColumn<QString>("socket");
        QTest::newRow("to the same broker") << -1 << "GET /ws?sinceSeq=2";
        QTest::newRow("to a new one") << 1 << "GET /ws?sinceSeq=0";
        QTest::newRow("to a new one that has passed the cursor") << 3 << "GET /ws?sinceSeq=0";
    }
    void reconnects()
    {
        QFETCH(int, framesAfterRestart);
        QFETCH(QString, socket);
        ScriptedBroker broker;
        Workspace workspace;
        ThreadSession *thread = attached(workspace, broker.connection(), broker);
        broker.announce("agent_spawned", "Ada");
        broker.announce("delivery_queued", "Ada", "e1");
        QTRY_COMPARE(thread->status(), ThreadStatus::Running);
        broker.vanish();
        QTRY_COMPARE(thread->status(), ThreadStatus::Disconnected);
        QVERIFY(!thread->send({.text = "Hi", .recipient = "Ada"}));
        QCOMPARE(describe(thread->rows()), "note: Ada has started.");

        if (framesAfterRestart >= 0)
            broker.forget();
        for (int count = 0; count < framesAfterRestart; ++count)
            broker.announce("agent_idle", "Bo");
        broker.comeBack();
        QTRY_COMPARE(thread->status(), framesAfterRestart < 0 ? ThreadStatus::Running : ThreadStatus::Failed);
        QCOMPARE(broker.requests().filter("/ws").last(), socket);
        QCOMPARE(describe(thread->rows()).ends_with("The broker has restarted."), framesAfterRestart >= 0);
    }

    void goesOnFromItsBookmarkPastAGap()
    {
        ScriptedBroker broker;
        const QTemporaryDir data;
        {
            Workspace workspace(data.path());
            const ThreadSession *thread = attached(workspace, broker.connection(), broker);
            broker.announce("delivery_queued", "Ada", "e1");
            broker.sendOnSocket(json("{kind:'replay_gap',requestedSinceSeq:1,droppedCount:95,seq:1095}"));
            QTRY_VERIFY(!thread->rows().empty());
        }
        Workspace workspace(data.path());
        const ThreadSession *thread = workspace.openThread(1);
        QTRY_COMPARE(thread->status(), ThreadStatus::Running);
        QCOMPARE(broker.requests().filter("/ws").last(), "GET /ws?sinceSeq=1");
        QCOMPARE(thread->activeAgents(), QStringList("Ada"));
        QCOMPARE(describe(thread->rows()),
                 "note: The broker no longer has 95 of the events before this point.");
        QCOMPARE(std::string(thread->summary().problems.at(0).rule->id), "events-lost");
    }

    void saysThatItsKeyIsWrongAndTakesAnother()
    {
        ScriptedBroker broker;
        broker.requireKey("br_right_key");
        Connection connection = broker.connection();
        connection.headers = {{"X-API-Key", "br_wrong_key"}};
        Workspace workspace;
        ThreadSession *thread = workspace.newThread(connection);
        QTRY_COMPARE(thread->status(), ThreadStatus::Disconnected);
        QVERIFY(thread->summary().link.reason.ends_with("Missing or invalid API key"));

        connection.headers = {{"X-API-Key", "br_right_key"}};
        thread->setConnection(connection);
        QTRY_COMPARE(thread->status(), ThreadStatus::Idle);
    }

    void attachesByAProjectsFolder_data()
    {
        QTest::addColumn<QString>("state");
        QTest::newRow("today's") << ".agentworkforce/relay";
        QTest::newRow("an older one's") << ".agent-relay";
    }
    void attachesByAProjectsFolder()
    {
        QFETCH(QString, state);
        ScriptedBroker broker;
        broker.requireKey("br_secret_key");
        broker.route("/api/send", [&](const QUrlQuery &, const Json &) {
            broker.announce("delivery_queued", "Ada", "e1");
            broker.announce(
                json("{kind:'relay_inbound',event_id:'r',from:'Ada',target:'sightglass',body:'Done'}"));
            return ScriptedSource::Answer{json("{success:true,event_id:'e1'}")};
        });
        const MngrFolder project;
        project.replace(
            state + "/connection.json",
            Json::object({{"url", broker.url().toString().toStdString()}, {"api_key", "br_secret_key"}})
                .serialize());
        const CliResult result = runCli({"run", project.path({}), "--agent", "Ada", "--message", "Go",
                                         "--json", "--record", project.path("run.sightglass")});
        QCOMPARE(result.errors, "");
        QCOMPARE(result.json()["outcome"].string(), "success");
        QCOMPARE(result.json()["messages"].size(), size_t{2});
        QFile recording(project.path("run.sightglass"));
        QVERIFY(recording.open(QIODevice::ReadOnly));
        QVERIFY(!recording.readAll().contains("br_secret_key"));
    }

    void mendsAScreenFromItsSnapshot()
    {
        ScriptedBroker broker;
        broker.route("Ada/snapshot", json("{screen:'ready\\n>\\n\\n',rows:5,cols:20,cursor:[2,3],offset:0}"));
        Workspace workspace;
        const ThreadSession *thread = attached(workspace, broker.connection(), broker);
        QTRY_COMPARE(screenOf(thread, "Ada"), "ready/>");
        broker.print("Ada", "\033[32mcafé\033[0m");
        QTRY_COMPARE(screenOf(thread, "Ada"), "ready/> café");

        broker.route("Ada/snapshot", [&](const QUrlQuery &, const Json &) {
            broker.print("Ada", "t!");
            return ScriptedSource::Answer{
                json("{screen:'all of it',rows:5,cols:20,cursor:[1,10],offset:23}")};
        });
        broker.print("Ada", "i", 7);
        QTRY_COMPARE(screenOf(thread, "Ada"), "all of it!");
    }

    void drawsATerminal_data()
    {
        QTest::addColumn<QByteArrayList>("chunks");
        QTest::addColumn<QString>("screen");
        QTest::newRow("overwriting") << QByteArrayList{"one\r\ntwo\033[1", ";1Hw\033[K"} << "w/two";
        QTest::newRow("half a pair") << QByteArrayList{"a\xED\xA0\xBD", "\xED\xB8\x80", "b"} << "a😀b";
        QTest::newRow("wide characters") << QByteArrayList{"日本 x"} << "日本 x";
        QTest::newRow("a title") << QByteArrayList{"\033]0;title\033", "\\a"} << "a";
        QTest::newRow("a repeat") << QByteArrayList{"-\033[3b"} << "----";
        QTest::newRow("a C1 control") << QByteArrayList{"\xC2\x85\033[Ka"} << "a";
        QTest::newRow("a repeat in a title") << QByteArrayList{"\033]x\033[b\a"} << "";
        QTest::newRow("a repeat of nothing") << QByteArrayList{"\033[5ba"} << "a";
        QTest::newRow("too many parameters")
            << QByteArrayList{"\033[" + QByteArray("1;").repeated(200) + "ma"} << "a";
    }
    void drawsATerminal()
    {
        QFETCH(QByteArrayList, chunks);
        Terminal terminal;
        for (const QByteArray &chunk : chunks)
            terminal.write(chunk.toStdString());
        QTEST(QString::fromStdString(textOf(*terminal.screen())), "screen");
    }

    void capsTheScrollback()
    {
        Terminal terminal;
        for (int line = 0; line < 3023; ++line)
            terminal.write(std::to_string(line) + "\r\n");
        QCOMPARE(terminal.screen()->scrolledCount, size_t{3000});
        QCOMPARE(terminal.screen()->scrollback.size(), TerminalScreen::longestScrollback);
        QCOMPARE(terminal.screen()->scrollback.back()->at(0).text, "2999");
    }

    void drawsTheSameHoweverOutputIsCut()
    {
        VERIFY_PROPERTY([] {
            const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                "\033", "\033[", "\033[", "\033[?", ";", "0", "2", "6", "69", "999", "\r", "\n", "\b", "\t",
                "日", "é", " ", "#", "(", "8", "@", "A", "H", "J", "K", "L", "M", "P", "S", "T", "X", "Z",
                "c", "h", "m", "r", "s"));
            Terminal whole;
            Terminal cut;
            std::string all;
            for (const std::string &piece : pieces) {
                cut.write(piece);
                all += piece;
            }
            whole.write(all);
            RC_ASSERT(textOf(*cut.screen()) == textOf(*whole.screen()));
        });
    }
};

SIGHTGLASS_TEST(RelayTest)
#include "relay_test.moc"
