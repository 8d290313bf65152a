#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString user = "{id:'u',role:'user',content:'Hi'}";
const QString asked = "REQUEST messages:[" + user + "];";
const QString looked = called("c") + returned("c");
const QString asking = "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',message:'Go?'}]}";

QString inStep(const QString &name, const QString &story)
{
    return "STEP_STARTED stepName:'" + name + "';" + story + "STEP_FINISHED stepName:'" + name + "';";
}

QString answer(const QString &id, const QString &text)
{
    return "{id:'" + id + "',role:'assistant',content:'" + text + "'}";
}

void add(const char *title, const QString &story, const QString &rows)
{
    QTest::newRow(title) << story << rows;
}

void addStreamed()
{
    add("an answer", asked + run(thought("t", "Hm") + said("m", "Yes")),
        "user: Hi | reasoning Hm | final: Yes");
    add("text before a call", run(said("m", "Wait") + looked + said("n", "Done")),
        "intermediate: Wait | done look {} = ok | final: Done");
    add("text in an earlier model step", run(inStep("a", said("m", "Plan")) + inStep("b", looked)),
        "step done a | final: Plan | step done b | done look {} = ok");
    add("text that resumes under its id", run(said("m", "Wait") + looked + said("m", "Done")),
        "intermediate: Wait | done look {} = ok | final: Done");
    add("text that stays open over a call",
        run(opened("m", "Wait") + looked + "TEXT_MESSAGE_CONTENT messageId:'m',delta:'Done';"),
        "intermediate: Wait | done look {} = ok | final: Done");
    add("an empty message", run(said("m", "")), "");
    add("a subagent's call leaves the parent's text",
        run(said("m", "Mine") + "SUBAGENT_STARTED subagentRunId:'s',name:'Bo';"
            + called("c", "{}", "subagentRunId:'s'") + "SUBAGENT_ERROR subagentRunId:'s',message:'Lost';"),
        "final: Mine | subagent failed Bo Lost | stopped look {}");
    add("an activity changes in place",
        run("ACTIVITY_SNAPSHOT messageId:'a',activityType:'x',content:{};" + said("m", "So")
            + "ACTIVITY_SNAPSHOT messageId:'a',activityType:'x',content:{n:1};"),
        "activity {`n`:1} | final: So");
    add("an image",
        "REQUEST "
        "messages:[{id:'u',role:'user',content:[{type:'text',text:'See'},{type:'image',source:{type:'data',"
        "value:'',mimeType:'image/png'}}]}];"
            + run({}),
        "user: See | media image/png");
}

void addThinkTags()
{
    const auto inPieces = [](const QString &text) {
        QString story = opened("m", {});
        for (const QChar each : text)
            story += QString("TEXT_MESSAGE_CONTENT messageId:'m',delta:'%1';").arg(each);
        return story + "TEXT_MESSAGE_END messageId:'m';";
    };
    const QString whole = " <think> a<b</think> Yes";
    const QString rows = "reasoning a<b | final: Yes";
    add("a think tag", run(said("m", whole)), rows);
    add("a think tag in pieces", run(inPieces(whole)), rows);
    add("a think tag that is only saved", run(snapshot(answer("m", whole))), rows);
    add("a think tag that is saved too", run(inPieces(whole) + snapshot(answer("m", whole))), rows);
    add("a think tag that is saved under another id", run(inPieces(whole) + snapshot(answer("n", whole))),
        rows);
    add("a think tag that is saved without it", run(inPieces(whole) + snapshot(answer("m", "Yes"))), rows);
    add("a think tag that is saved in its middle",
        run(opened("m", "<think>a") + snapshot(answer("m", "<think>a"))
            + "TEXT_MESSAGE_CONTENT messageId:'m',delta:'<b</think>Yes';TEXT_MESSAGE_END messageId:'m';"),
        rows);
    add("an empty think tag", run(inPieces("<think> </think> Yes")), "final: Yes");
    add("a think tag that never ends", run(inPieces("<think>a</thi")), "reasoning a</thi");
    add("a think tag before a call", run(said("m", "<think>a</think>") + looked),
        "reasoning a | done look {} = ok");
    add("a think tag later on", run(inPieces("A <think>b</think>")), "final: A <think>b</think>");
    add("only the start of a think tag", run(inPieces("<thin")), "final: <thin");
    add("the user's think tag", run(said("u", "<think>a</think>", "role:'user'")), "user: <think>a</think>");
}

void addRecurringCalls()
{
    const auto weighs = [](int crate, const QString &parent) {
        return called("c", QString("{`n`:%1}").arg(crate),
                      parent.isEmpty() ? "" : "parentMessageId:'" + parent + '\'');
    };
    const auto twice = [&](const QString &first, const QString &between, const QString &second) {
        return weighs(1, first) + returned("c", "11") + between + weighs(2, second) + returned("c", "14");
    };
    const auto saved = [](const QString &id, int crate, const QString &result) {
        return QString("{id:'%1',role:'assistant',content:'',toolCalls:[{id:'c',type:'function',function:{"
                       "name:'look',"
                       "arguments:'{`n`:%2}'}}]},{id:'%1-t',role:'tool',toolCallId:'c',content:'%3'}")
            .arg(id)
            .arg(crate)
            .arg(result);
    };
    const QString both = "done look {`n`:1} = 11 | done look {`n`:2} = 14";
    const QString nextRun = finished() + started("r2");
    add("an id recurs in another message", run(twice("m", {}, "n")), both);
    add("an id recurs in the same message", run(twice("m", {}, "m")), both);
    add("an id recurs with no message", run(twice({}, {}, {})), both);
    add("an id recurs in another run", run(twice("m", nextRun, "n")), both);
    add("an id recurs in another run with no message", run(twice({}, nextRun, {})), both);
    add("an id recurs, and is saved",
        run(twice("m", {}, "n") + snapshot(saved("m", 1, "11") + ',' + saved("n", 2, "14"))), both);
    add("an id recurs, and is saved in other messages",
        run(twice("m", {}, "n") + snapshot(saved("x", 1, "11") + ',' + saved("y", 2, "14"))), both);
    add("an id recurs, and the earlier result is corrected",
        run(snapshot(saved("m", 1, "10") + ',' + saved("n", 2, "14"))
            + snapshot(saved("m", 1, "11") + ',' + saved("n", 2, "14"))),
        both);
    add("an id recurs, and the earlier call is dropped",
        run(twice("m", {}, "n") + snapshot(saved("n", 2, "14"))), "done look {`n`:2} = 14");
    add("the id of an unanswered call recurs in another turn",
        run(weighs(1, "m"))
            + "REQUEST;RUN_STARTED threadId:'t',runId:'r',input:{threadId:'t',runId:'r',messages:[" + user
            + "]};" + weighs(2, "n") + returned("c", "14") + finished(),
        "stopped look {`n`:1} | user: Hi | done look {`n`:2} = 14");
}

void addSnapshots()
{
    add("a snapshot corrects", run(said("m", "Teh") + snapshot(answer("m", "The"))), "final: The");
    add("a snapshot renames",
        run(said("m", "One") + said("n", "Two") + snapshot(answer("x", "One") + ',' + answer("n", "Two"))),
        "final: One | final: Two");
    add("a snapshot removes", run(said("m", "Secret") + snapshot(user)), "user: Hi");
    add("a snapshot cannot blank", run(said("m", "Kept") + snapshot(answer("m", ""))), "final: Kept");
    add("a snapshot brings the question",
        run(inStep("a", said("m", "Yes")) + snapshot(user + ',' + answer("m", "Yes"))),
        "user: Hi | step done a | final: Yes");
}

void addEndings()
{
    const QString resume = "REQUEST resume:[{interruptId:'i',status:'resolved',payload:%1}];";
    add("cut short", started() + said("m", "Whole") + opened("n", "Part"),
        "final: Whole | incomplete: Part | error The stream ended before the run did.");
    add("failed in a step", started() + "STEP_STARTED stepName:'a';RUN_ERROR message:'Boom';",
        "step failed a | error Boom");
    add("a retry keeps what came",
        asked + started() + opened("m", "Part") + "RUN_ERROR message:'Boom';" + asked
            + run(said("n", "Whole")),
        "user: Hi | incomplete: Part | error Boom | final: Whole");
    add("waiting", run({}, asking), "approval waiting Go?");
    add("approved", run({}, asking) + resume.arg("true") + run(said("m", "Sent")),
        "approval approved Go? | final: Sent");
    add("rejected", run({}, asking) + resume.arg("false") + run({}), "approval rejected Go?");
    add("an approved call keeps its row", run(called("c"), asking) + resume.arg("true") + run(looked),
        "done look {} = ok | approval approved Go?");
}

} // namespace

class RowsTest : public QObject
{
    Q_OBJECT

private slots:
    void showsWhatHappened_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("rows");
        addStreamed();
        addSnapshots();
        addThinkTags();
        addRecurringCalls();
        addEndings();
    }
    void showsWhatHappened()
    {
        QFETCH(QString, story);
        QTEST(Played(story).rows(), "rows");
    }

    void publishesADeltaAsAnAppendAndARenameInPlace()
    {
        const std::vector<Entry> journal =
            journalOf(run(opened("m", "Hel")
                          + "TEXT_MESSAGE_CONTENT messageId:'m',delta:'lo';TEXT_MESSAGE_END messageId:'m';"
                          + snapshot(answer("x", "Hello"))));
        Replay replay("ag-ui");
        std::vector<ChangeSet> changes;
        for (const Entry &entry : journal) {
            replay.push(entry);
            changes.push_back(replay.takeChanges());
        }
        const RowId id = changes.at(4).insertions.at(0).rows.at(0).id;
        QVERIFY(changes.at(5).updates.empty());
        QCOMPARE(changes.at(5).appends.at(0).text, "lo");
        QVERIFY(changes.at(7).removals.empty() && changes.at(7).insertions.empty());
        QCOMPARE(changes.at(7).updates.at(0).row.id, id);
        QCOMPARE(changes.at(7).updates.at(0).row.messageId, "x");
    }
};

SIGHTGLASS_TEST(RowsTest)
#include "rows_test.moc"
