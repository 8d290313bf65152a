#include "core/reducers/preview.h"
#include "core/replay/replay.h"
#include "core/workspace/workspace.h"
#include "tests/support/program/cli.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QFile>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::vector<Json> linesOf(const QString &name)
{
    QFile file(dataPath("mngr/" + name + ".jsonl"));
    std::vector<Json> lines;
    for (bool isOpen = file.open(QIODevice::ReadOnly); isOpen && !file.atEnd();)
        lines.push_back(Json::parseOrAbsent(file.readLine().toStdString()));
    return lines;
}

std::string agentIn(const std::vector<Json> &scenario)
{
    return QString::fromStdString(scenario.at(0)["replace"].string()).section('/', 1, 1).toStdString();
}

/// In the form of the scenarios.
std::string previewOf(const ThreadSession *thread)
{
    const std::vector<Row> &rows = thread->rows();
    const auto preview = std::ranges::find_if(rows, [](const Row &row) { return row.as<PreviewRow>(); });
    if (preview == rows.end())
        return "null";
    const auto step = std::ranges::find(rows, preview->step, &Row::id);
    return Json::object({{"text", preview->text.read()},
                         {"step", step == rows.end() ? nullptr : Json(step->as<StepRow>()->stepId)}})
        .serialize();
}

ThreadSession *attached(Workspace &workspace, const ScriptedMngr &server)
{
    ThreadSession *thread = workspace.newThread(server.connection());
    std::ignore =
        QTest::qWaitFor([&] { return server.hasSocket() && thread->status() == ThreadStatus::Idle; });
    return thread;
}

/// Waits until a report has covered the entry that `cause` brings about.
bool hear(ThreadSession *thread, const std::function<void()> &cause)
{
    const size_t before = thread->summary().eventCount;
    const QSignalSpy entries(thread, &ThreadSession::entryMade);
    cause();
    if (!QTest::qWaitFor([&] { return !entries.isEmpty(); }))
        return false;
    const QSignalSpy reports(thread, &ThreadSession::statusChanged);
    return QTest::qWaitFor([&] { return !reports.isEmpty() || thread->summary().eventCount > before; });
}

void addScenarios()
{
    QTest::addColumn<QString>("rows");
    QTest::newRow("steps")
        << "you: Fix the parser. | [Reproduce done] | > Trying the failing input. | > Bash = error at 3 | "
           "[Patch] | Which style do you want? | you: The strict one. | [Patch done] | "
           "All done; not verified yet. | [Verify planned]";
    QTest::newRow("stream-and-stale") << "you: Explain the cache. | The cache has two **layers**. | you: And "
                                         "eviction? | The cache evicts the oldest entry.";
    QTest::newRow("boundaries")
        << "Hello! What shall we build? | you: Draft release notes. | Skill = Launching skill: release-notes "
           "| note: Stop hook feedback: | you: Keep it short. | you: Stop hook feedback: no newline after "
           "the co | you: /welcome back | Version 2 adds tabs and search.";
    QTest::newRow("idle-gate")
        << "you: Run the tests. | Running them now. | Bash failed = 1 of 9 failed | One test fails: parser.";
    QTest::newRow("subagent")
        << "you: Find the config loader. | Agent = In src/config.cpp. | It is in src/config.cpp.";
    QTest::newRow("transcript-oddities")
        << "you: Two | [dem-step-zz99] | > Write = yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy | >  = a | you: "
           "/review src/a.cpp | [dem-step-zz99] | error: API Error: 401 Invalid API key";
}

/// The server cuts long results, and leaves out thinking and most notes of the harness.
QString shortly(const std::vector<Row> &rows)
{
    QStringList parts = QString::fromStdString(describe(rows)).split(" | ");
    parts.removeIf([](const QString &part) {
        return part.startsWith("thought: ") || (part.startsWith("note: ") && !part.contains("Stop hook"));
    });
    for (QString &part : parts)
        part = part.section('\n', 0, 0).left(48);
    return parts.join(" | ");
}

} // namespace

class MngrTest : public QObject
{
    Q_OBJECT

private slots:
    void judgesStalenessAsTheWebClientDoes()
    {
        const std::vector<Json> cases = linesOf("staleness");
        QVERIFY(cases.size() > 30);
        for (const Json &each : cases) {
            QVERIFY2(addsTo(each["preview"].string(), each["finalized"].string())
                         == each["has_new_content"].isTrue(),
                     each.serialize().c_str());
        }
    }

    void showsWhatTheServersWebClientShowed_data() { addScenarios(); }
    void showsWhatTheServersWebClientShowed()
    {
        const std::vector<Json> scenario = linesOf(QTest::currentDataTag());
        ScriptedMngr server(agentIn(scenario));
        const auto page =
            std::ranges::find_if(scenario, [](const Json &line) { return line["page"].exists(); });
        for (const Json &event : (*page)["page"]["events"].items())
            server.add(event);
        Workspace workspace;
        ThreadSession *thread = attached(workspace, server);
        for (const Json &line : scenario) {
            if (line["socket"].exists())
                QVERIFY(hear(thread, [&] { server.sendOnSocket(line["socket"]); }));
            else if (line["stream"].exists())
                QVERIFY(hear(thread, [&] { server.sendOnStream(line["stream"]); }));
            else
                continue;
            QTRY_COMPARE(previewOf(thread), line["preview"].serialize());
        }
        QTEST(shortly(thread->rows()), "rows");
        for (const Problem &problem : thread->summary().problems)
            QCOMPARE(toJson(problem)["level"].string(), "lint");
    }

    void readsTheSameFromTheFolder_data() { addScenarios(); }
    void readsTheSameFromTheFolder()
    {
        QFETCH(QString, rows);
        const std::vector<Json> scenario = linesOf(QTest::currentDataTag());
        const MngrFolder folder;
        Workspace workspace;
        const ThreadSession *thread = nullptr;
        for (const Json &line : scenario) {
            const std::string &text = line["text"].string();
            if (line["append"].exists())
                folder.append(QString::fromStdString(line["append"].string()), text);
            else if (line["replace"].exists())
                folder.replace(QString::fromStdString(line["replace"].string()), text);
            if (!thread)
                thread = workspace.newThread(folder.connection(QString::fromStdString(agentIn(scenario))));
            QCoreApplication::processEvents();
        }
        QTRY_COMPARE(shortly(thread->rows()), rows);
    }

    void neverShowsAPreviewBesideItsMessage()
    {
        ScriptedMngr server;
        Workspace workspace;
        ThreadSession *thread = attached(workspace, server);
        server.setActivity("THINKING");
        server.addText("user", "Hi");
        server.preview("Hello th");
        QTRY_COMPARE(describe(thread->rows()), "you: Hi | ~Hello th");

        QStringList seen;
        connect(thread, &ThreadSession::rowsChanged, this,
                [&] { seen << QString::fromStdString(describe(thread->rows())); });
        server.addText("assistant", "Hello there");
        QTRY_COMPARE(seen, QStringList("you: Hi | Hello there"));
    }

    void showsASentMessageOnceWhereTheAgentTookItUp()
    {
        ScriptedMngr server;
        Workspace workspace;
        ThreadSession *thread = attached(workspace, server);
        QVERIFY(thread->send({"Then this"}));
        QTRY_COMPARE(describe(thread->rows()), "you: Then this (queued)");
        QTRY_COMPARE(server.requests().filter("Then this").value(0),
                     R"(POST /api/agents/a1/message {"message":"Then this"})");
        server.addText("assistant", "Still on the first");
        QTRY_COMPARE(describe(thread->rows()), "Still on the first | you: Then this (queued)");
        server.addText("user", "Then this");
        QTRY_COMPARE(describe(thread->rows()), "Still on the first | you: Then this");
    }

    void pagesThroughALongHistoryAndOnlyOnce()
    {
        ScriptedMngr server;
        for (int count = 0; count < 600; ++count)
            server.addText(count % 2 == 0 ? "user" : "assistant", std::to_string(count));
        const QTemporaryDir data;
        {
            Workspace workspace(data.path());
            QCOMPARE(attached(workspace, server)->rows().size(), size_t{600});
        }
        QTRY_VERIFY(!server.hasStream());
        server.addText("user", "Meanwhile");
        Workspace workspace(data.path());
        const ThreadSession *thread = workspace.openThread(1);
        QTRY_COMPARE(thread->rows().size(), size_t{601});
        QCOMPARE(server.requests().filter("/events").replaceInStrings("GET /api/agents/a1/events?", ""),
                 QStringList({"offset=0&limit=500", "offset=499&limit=500", "offset=599&limit=500"}));
    }

    void outlastsItsServer_data()
    {
        QTest::addColumn<bool>("forgets");
        QTest::addColumn<QString>("rows");
        QTest::newRow("that comes back") << false << "you: One | Two | you: Three | Four";
        QTest::newRow("that comes back with another transcript") << true << "Four";
    }
    void outlastsItsServer()
    {
        QFETCH(bool, forgets);
        QFETCH(QString, rows);
        ScriptedMngr server;
        server.addText("user", "One");
        server.addText("assistant", "Two");
        Workspace workspace;
        const ThreadSession *thread = attached(workspace, server);
        server.setActivity("THINKING");
        server.addText("user", "Three");
        server.preview("Fo");
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | ~Fo");

        server.vanish();
        QTRY_VERIFY(thread->summary().link.reason.starts_with("Nothing is listening"));
        QCOMPARE(describe(thread->rows()), "you: One | Two | you: Three");
        QVERIFY(thread->activeAgents().isEmpty());
        if (forgets)
            server.forget();
        server.addText("assistant", "Four");
        server.comeBack();
        QTRY_COMPARE(describe(thread->rows()), rows.toStdString());
        QTRY_COMPARE(thread->status(), ThreadStatus::Idle);
    }

    void showsASubagentWithoutAPreview()
    {
        ScriptedMngr server;
        server.route("agent-x/events", json("{events:[{type:'user_message',event_id:'u',content:'Look'}]}"));
        Connection connection = server.connection();
        connection.agent += "/subagents/agent-x";
        Workspace workspace;
        ThreadSession *thread = workspace.newThread(connection);
        QTRY_COMPARE(thread->status(), ThreadStatus::Running);
        QVERIFY(hear(thread, [&] { server.preview("Typing"); }));
        QCOMPARE(describe(thread->rows()), "you: Look");
        QCOMPARE(thread->summary().firstMessage, "Look");
        QVERIFY(!thread->send({"Hi"}));
    }

    void runsUntilTheAgentHasAnswered()
    {
        ScriptedMngr server;
        server.route("/message", [&](const QUrlQuery &, const Json &body) {
            server.addText("user", body["message"].string());
            server.addText("assistant", "Forty-two");
            return ScriptedSource::Answer{json("{status:'ok'}")};
        });
        const CliResult result = runCli({"run", server.url().toString(), "--message", "How many?"});
        QCOMPARE(result.output, "You:\nHow many?\n\nAgent:\nForty-two\n");
        QCOMPARE(result.exitCode, 0);

        server.vanish();
        const CliResult refused = runCli({"run", server.url().toString(), "--protocol", "mngr", "--agent",
                                          "a1", "--message", "Hi", "--json"});
        QCOMPARE(refused.json()["outcome"].string(), "refused");
        QCOMPARE(refused.exitCode, 1);
    }
};

SIGHTGLASS_TEST(MngrTest)
#include "mngr_test.moc"
