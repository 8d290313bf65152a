#include "tests/core/adk/playing.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// The user's `text` and its echo, as the invocation of that name.
QString exchange(const QString &text)
{
    const QString members = QString("invocationId:'%1',id:'%1-%2'").arg(text, "%1");
    return whole("user", text, members.arg("user")) + ',' + answered("a", text + '!', members.arg("agent"));
}

} // namespace

/// What ADK has saved: sessions, and the files of its evaluations.
class AdkSavedTest : public QObject
{
    Q_OBJECT

private slots:
    void readsSavedSessions_data()
    {
        addColumns();
        const QString saved = answered("a", "One two", "id:'e1'");
        add("history",
            {"GET " + session({hi, saved, whole("user", "More"), call("a", "a"), confirmation("a")})},
            "interrupt",
            "step done a | final: One two | user: More | step done a | stopped look {} | approval waiting "
            "Sure?");
        add("nothing new", {saved, "GET " + session({hi, saved})}, "success", "step done a | final: One two");
        add("another client's turn",
            {saved, "GET " + session({hi, saved, whole("user", "More"), answered("a", "Three")})}, "success",
            "step done a | final: One two | user: More | step done a | final: Three");
        add("stopped", {partial("a", "One"), "CLOSED"}, "truncated",
            "step failed a | incomplete: One | notice Stopped listening. The agent may still be running.");
        add("reloaded after Stop", {partial("a", "One"), "CLOSED", "GET " + session({hi, saved})}, "success",
            "step failed a | final: One two");
        add("reloaded too soon, and again",
            {partial("a", "One"), "LOST", "GET " + session({hi}), "GET " + session({hi, saved})}, "success",
            "step failed a | final: One two");
        add("reloaded too soon", {partial("a", "One"), "LOST", "GET " + session({hi})}, "truncated",
            "step failed a | incomplete: One | notice The server has saved no end of this run. The agent may "
            "still be running.");
        const QString before = whole("a", "Let me see", "id:'e0'");
        add("text turns out to have led to a call",
            {before, "LOST", "GET " + session({hi, before, call("a", "c"), result("a", "c"), saved})},
            "success",
            "step failed a | intermediate: Let me see | step done a | done look {} = {`ok`:1} | final: One "
            "two");
        add("an answer turns out to have arrived",
            {confirmation("a"), "> " + approval, "LOST",
             "GET " + session({hi, confirmation("a"), frame("user", approval), result("a", "a"), saved})},
            "success",
            "step done a | done look {} = {`ok`:1} | approval approved Sure? | "
            "step done a | final: One two");
    }
    void readsSavedSessions() { checkRows(); }

    void storedStepsLastAsLongAsTheirWork_data()
    {
        QTest::addColumn<QStringList>("events");
        QTest::addColumn<QString>("times");
        // Python counts seconds, and JavaScript milliseconds.
        const auto seconds = [](const char *time) {
            return QString("usageMetadata:{},timestamp:176726160") + time;
        };
        const auto millis = [](const char *time) { return QString("timestamp:176726160") + time; };
        QTest::newRow("stamped when they end")
            << QStringList{whole("user", "Hi", millis("0000")), answered("a", "A", millis("2000")),
                           answered("b", "B", millis("5000"))}
            << "0 2000 2000 5000";
        QTest::newRow("stamped before the model is called")
            << QStringList{whole("user", "Hi", seconds("0.5")), answered("a", "A", seconds("0.5")),
                           answered("b", "B", seconds("2.5"))}
            << "500 2500 2500 2500";
        QTest::newRow("parallel branches") << QStringList{whole("user", "Hi", millis("0000")),
                                                          answered("a", "A", millis("2000,branch:'p.a'")),
                                                          answered("b", "B", millis("5000,branch:'p.b'"))}
                                           << "0 0 2000 5000";
        QTest::newRow("an error and nothing else")
            << QStringList{whole("user", "Hi", millis("0000")),
                           "{author:'a',errorCode:'429'," + millis("3000") + '}'}
            << "0 3000";
    }
    void storedStepsLastAsLongAsTheirWork()
    {
        QFETCH(QStringList, events);
        const Played played = play({"GET " + session(events)});
        QStringList times;
        for (const Json &event : played.events()) {
            if (const std::string &type = event["type"].string();
                type.starts_with("STEP_") || type.starts_with("SUBAGENT_"))
                times << QString::number(event["timestamp"].toInteger().value_or(-1) % 10'000);
        }
        QTEST(times.join(' '), "times");
    }

    void branchesAtARewind_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("live");
        QTest::addColumn<QString>("abandoned");
        const auto rowsOf = [](const QString &texts) {
            QStringList rows;
            for (const QChar text : texts)
                rows << (text == u'-' ? "notice The session was rewound to here."
                                      : QString("user: %1 | step done a | final: %1!").arg(text));
            return rows.join(" | ");
        };
        const auto addCase = [&](const char *name, const QStringList &lines, const QString &live,
                                 const QString &abandoned) {
            QTest::newRow(name) << lines << rowsOf(live) << rowsOf(abandoned);
        };
        const QString first = exchange("A");
        const QString both = first + ',' + exchange("B");
        const auto saved = [](const QStringList &events) { return "GET " + session(events); };
        addCase("one turn", {saved({both, rewound("B"), exchange("C")})}, "AC", "AB");
        addCase("from the start", {saved({both, rewound("A"), exchange("C")})}, "C", "AB");
        addCase("with nothing after it", {saved({both, rewound("B")})}, "A-", "AB");
        addCase("a rewind undone",
                {saved({both, rewound("B"), exchange("C"), rewound("rewind", "undo"), exchange("D")})}, "ABD",
                "");
        addCase("found by a reload", {saved({both}), saved({both, rewound("B"), exchange("C")})}, "AC", "AB");
        addCase("of a turn that was sent from here",
                {saved({first}), "> {text:'B'}", answered("a", "B!", "invocationId:'B',id:'B-agent'"),
                 saved({both, rewound("B"), exchange("C")})},
                "AC", "AB");
        addCase("of a question",
                {saved({first, whole("user", "B", "invocationId:'B'"), confirmation("a"), rewound("B"),
                        exchange("C")})},
                "AC", "");
    }
    void branchesAtARewind()
    {
        QFETCH(QStringList, lines);
        QFETCH(QString, abandoned);
        Played played = play(lines);
        QTEST(played.rows(), "live");
        QCOMPARE(played.outcome() + played.problems(), "success");
        if (abandoned.isEmpty())
            return;
        std::vector<Row> rows;
        played.replay().takeChanges().applyTo(rows);
        const auto fork = std::ranges::find_if(rows, [](const Row &row) { return row.attempt->count == 2; });
        QVERIFY(fork != rows.end() && played.replay().showAttempt(fork->id, 1));
        QVERIFY(played.replay().plainText().ends_with("B!\n"));
    }

    void goesOnFromTheLiveBranchWhicheverIsShown()
    {
        Replay replay("adk");
        for (const Entry &entry :
             adkJournalOf({"GET " + session({exchange("A"), rewound("A"), exchange("B")})}))
            replay.push(entry);
        replay.push({9, 9,
                     Entry::Intent{json(
                         "{threadId:'s',parentRunId:'run-1',message:{id:'m',role:'user',content:'C'}}")}});
        QCOMPARE(replay.runs().back().parent, "run-2");
    }

    void opensBareFiles_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("rows");
        const QString saved = answered("a", "Hello");
        QTest::newRow("the answer of /run") << '[' + saved + ']' << "step done a | final: Hello";
        QTest::newRow("a session") << session({hi, saved}) << "user: Hi | step done a | final: Hello";
        QTest::newRow("its events as lines")
            << hi + "\r\n" + saved << "user: Hi | step done a | final: Hello";
        QTest::newRow("only its events")
            << "{events:[" + hi + ',' + saved + "]}" << "user: Hi | step done a | final: Hello";

        const QString asked = "user_content:{parts:[{text:'Hi'}]},final_response:{parts:[{text:'Hello'}]}";
        const QString use = "{id:null,name:'look',args:{dock_name:1}}";
        const QString response = "{id:null,name:'look',response:{free_bikes:4}}";
        const QString set = "{eval_set_id:'s',eval_cases:[{eval_id:'c',conversation:[{" + asked
                          + ",intermediate_data:%1}]}]}";
        const QString called = "user: Hi | step done agent | stopped look {`dock_name`:1} | final: Hello";
        const QString returned =
            QString(called).replace("stopped", "done").replace("1}", "1} = {`free_bikes`:4}");
        QTest::newRow("an eval set") << set.arg("{tool_uses:[" + use + "]}") << called;
        QTest::newRow("with results")
            << set.arg("{tool_uses:[" + use + "],tool_responses:[" + response + "]}") << returned;
        QTest::newRow("with events") << set.arg(
            "{invocation_events:[" + frame("agent", "{function_call:" + use + '}') + ','
            + frame("agent", "{function_response:" + response + '}') + "]}")
                                     << returned;
        QTest::newRow("with remarks")
            << set.arg("{intermediate_responses:[['b',[{text:'Hm'}]]]}")
            << "user: Hi | step done b | intermediate: Hm | step done agent | final: Hello";
        QTest::newRow("a case in camelCase, without an answer")
            << "{evalId:'c',conversation:[{userContent:{parts:[{text:'Hi'}]}}]}" << "user: Hi";
        QTest::newRow("a scenario")
            << "{eval_id:'c',conversation:null,conversation_scenario:{starting_prompt:'Hi'}}" << "user: Hi";
        const QString query =
            "{query:'Hi',expected_tool_use:[{tool_name:'look',tool_input:{dock_name:1}}],reference:'Hello'}";
        QTest::newRow("an old eval set") << "[{name:'c',data:[" + query + "]}]" << called;
        QTest::newRow("an old test file") << '[' + query + ',' + query + ']' << called + " | " + called;
        const QString results = "{eval_case_results:[{eval_id:'c',final_eval_status:1,%1}]}";
        QTest::newRow("results") << results.arg("session_details:" + session({hi, saved}))
                                 << "user: Hi | step done a | final: Hello";
        QTest::newRow("results without their session, as one string")
            << '\''
                   + QString::fromStdString(
                         jsonText(results.arg("eval_metric_result_per_invocation:[{actual_invocation:{"
                                              + asked + "}}]")))
                         .replace('"', '`')
                   + '\''
            << "user: Hi | step done agent | final: Hello";
    }
    void opensBareFiles()
    {
        QFETCH(QString, file);
        const Played played = playFile(jsonText(file));
        QTEST(played.rows(), "rows");
        QCOMPARE(played.outcome() + played.problems(), "success");
    }

    void namesAnEvalCaseThatItCannotUse()
    {
        for (const char *file :
             {"{eval_cases:[{eval_id:'c',dialogue:[]}]}", "{eval_id:'c',conversation:[{said:'Hi'}]}"})
            QCOMPARE(playFile(jsonText(file)).problems(), "frame-unused");
    }
};

SIGHTGLASS_TEST(AdkSavedTest)
#include "saved_test.moc"
