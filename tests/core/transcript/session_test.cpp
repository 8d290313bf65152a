#include "core/events/session_events.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

QString custom(const QString &name, const QString &members)
{
    return "CUSTOM name:'sightglass." + name + "',value:{" + members + "};";
}

/// Each step is its title, after "*" if it is active or "+" if it is done.
QString plan(const QStringList &steps)
{
    QStringList listed;
    for (const QString &step : steps) {
        const char *status = step[0] == '*' ? "active" : step[0] == '+' ? "done" : "planned";
        listed << QString("{title:'%1',status:'%2'}").arg(step.right(1), status);
    }
    return custom("plan", "steps:[" + listed.join(',') + ']');
}

QString changes(const QString &call, const QString &change)
{
    return custom("callDetails", "toolCallId:'" + call + "',changes:[{" + change + "}]");
}

QString edited(const QString &call, const QString &change)
{
    return called(call) + changes(call, change) + returned(call);
}

} // namespace

class SessionTest : public QObject
{
    Q_OBJECT

private slots:
    void showsThePlanAsSteps_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("rows");
        QTest::newRow("what is planned stays last") << run(plan({"*a", "b"}) + called("c") + returned("c"))
                                                    << "step active a | done look {} = ok | step pending b";
        QTest::newRow("it moves on") << run(plan({"*a", "b"}) + plan({"+a", "*b"}) + plan({"+a", "+b"}))
                                     << "step done a | step done b";
        QTest::newRow("a repeat changes nothing")
            << run(plan({"+a", "b"}) + plan({"+a", "b"})) << "step done a | step pending b";
        QTest::newRow("steps are dropped, added and moved")
            << run(plan({"a", "b", "c"}) + plan({"c", "d", "a"}))
            << "step pending c | step pending d | step pending a";
        QTest::newRow("a step is given up")
            << run(plan({"*a"}) + plan({"*b"}) + plan({"+b"})) << "step failed a | step done b";
        QTest::newRow("two steps have one title") << run(plan({"+a", "a"})) << "step done a | step pending a";
        QTest::newRow("a notice") << run(custom("notice", "text:'Compacted'")) << "notice Compacted";
    }
    void showsThePlanAsSteps()
    {
        QFETCH(QString, story);
        QTEST(Played(story).rows(), "rows");
    }

    void endsWithTheFilesThatChanged_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("files");
        const QString first = edited("c", "path:'a',before:'1',after:'2'");
        QTest::newRow("one") << first << "{path:'a',before:'1',after:'2'}";
        QTest::newRow("edits in a row make one")
            << first + edited("d", "path:'b',after:'x'") + edited("e", "path:'a',before:'2',after:'3'")
            << "{path:'a',before:'1',after:'3'},{path:'b',after:'x'}";
        QTest::newRow("parts of a file stay apart")
            << first + edited("d", "path:'a',before:'8',after:'9'")
            << "{path:'a',before:'1',after:'2'},{path:'a',before:'8',after:'9'}";
        QTest::newRow("an edit that is undone") << first + edited("d", "path:'a',before:'2',after:'1'") << "";
        QTest::newRow("a call that never ends") << called("c") + changes("c", "path:'a',after:'x'") << "";
        QTest::newRow("a call that fails") << first + custom("call", "toolCallId:'c',failed:true") << "";
        QTest::newRow("a fragment leaves the whole file")
            << called("c") + changes("c", "path:'a',before:'is red',after:'is blue'")
                   + changes("c", "path:'a',before:'red',after:'blue'") + returned("c")
            << "{path:'a',before:'is red',after:'is blue'}";
        QTest::newRow("another change does not")
            << called("c") + changes("c", "path:'a',before:'red',after:'blue'")
                   + changes("c", "path:'a',before:'red',after:'green'") + returned("c")
            << "{path:'a',before:'red',after:'green'}";
    }
    void endsWithTheFilesThatChanged()
    {
        QFETCH(QString, story);
        QFETCH(QString, files);
        const Played played(run(story));
        Json shown = Json::array();
        for (const Json &row : played.result()["turns"].at(0)["rows"].items()) {
            for (const Json &change :
                 row["kind"].is("file") ? row["changes"].items() : std::span<const Json>())
                shown.append(change);
        }
        QCOMPARE(shown.serialize(), jsonText('[' + files + ']'));
    }

    void aCallsTimeBeginsWithItsAnswer()
    {
        std::vector<Entry> journal = journalOf(
            run(called("c") + custom("questionAsked", "id:'q',toolCallId:'c'")
                + custom("questionSettled", "id:'q',answer:true,delivery:'delivered'") + returned("c")));
        double now = 1000;
        for (Entry &entry : journal) {
            const auto *data = std::get_if<Entry::Data>(&entry.content);
            now += data && data->bytes.find("questionSettled") != std::string::npos ? 60'000 : 1;
            entry.at = now;
        }
        std::vector<Row> rows;
        Played(journal).replay().takeChanges().applyTo(rows);
        QCOMPARE(rows.at(0).endedAt - rows.at(0).startedAt, 1);
    }

    void aQuestionHasTheChangesOfItsCall()
    {
        Replay replay("ag-ui");
        for (const Entry &entry : journalOf(started() + called("c") + changes("c", "path:'a',after:'x'")
                                            + custom("questionAsked", "id:'q',toolCallId:'c'"))) {
            if (!std::holds_alternative<Entry::End>(entry.content))
                replay.push(entry);
        }
        const Question::Action action = replay.summary().questions.at(0).actions.at(0);
        QCOMPARE(action.facts.changes, json("[{path:'a',after:'x'}]"));
    }
};

SIGHTGLASS_TEST(SessionTest)
#include "session_test.moc"
