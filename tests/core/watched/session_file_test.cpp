#include "core/journal/recording.h"
#include "core/replay/last_rows.h"
#include "core/threads/replay_worker.h"
#include "tests/support/property/property.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QTemporaryFile>

using namespace sightglass;
using namespace sightglass::test;

// What Claude Code writes into a session besides the conversation: forks, notes of its own, and the queue.
namespace {

/// `place` is "ID<PARENT", and `members` are loose JSON. A line's time follows from its id.
QString line(const QString &place, const QString &members)
{
    const QString id = place.section('<', 0, 0);
    const QString parent = place.section('<', 1);
    return "{sessionId:'s',uuid:'" + id + "',timestamp:'" + id
         + "',parentUuid:" + (parent.isEmpty() ? "null" : '\'' + parent + '\'') + ',' + members + "}\n";
}

QString userWith(const QString &place, const QString &content, const QString &members = {})
{
    return line(place, "type:'user',message:{content:" + content + '}' + members);
}

QString user(const QString &place, const QString &text, const QString &members = {})
{
    return userWith(place, '\'' + text + '\'', members);
}

QString answer(const QString &place, const QString &text, const QString &members = {})
{
    return line(place, "type:'assistant',message:{stop_reason:'end_turn',content:'" + text + "'}" + members);
}

QString call(const QString &place, const QString &id)
{
    return line(place, "type:'assistant',message:{content:[{type:'tool_use',name:'Read',input:{},id:'" + id
                           + "'}]}");
}

QString result(const QString &place, const QString &id, const QString &content = "'ok'")
{
    return userWith(place, "[{type:'tool_result',tool_use_id:'" + id + "',content:" + content + "}]");
}

QString queued(const QString &operation, const QString &members = {})
{
    return "{type:'queue-operation',operation:'" + operation + '\'' + members + "}\n";
}

QString attached(const QString &place, const QString &prompt, const QString &members = {})
{
    return line(place, "type:'attachment',attachment:{type:'queued_command',prompt:'" + prompt + '\''
                           + members + '}');
}

Recording fileOf(const QString &session)
{
    std::string bytes;
    for (const QString &each : session.split('\n', Qt::SkipEmptyParts))
        bytes += jsonText(each) + '\n';
    return *parseRecording(bytes);
}

struct Opened {
    explicit Opened(const QString &session, bool defersBranches = true)
        : replay("mngr", {.defersBranches = defersBranches})
    {
        for (const Entry &entry : entriesOf(fileOf(session))) {
            replay.push(entry);
            replay.takeChanges().applyTo(rows);
        }
        replay.finish();
    }

    /// With "2/3" in front of a row that has other attempts.
    QString shown()
    {
        replay.takeChanges().applyTo(rows);
        QStringList words;
        for (const Row &row : rows) {
            const auto *media = row.as<MediaRow>();
            const std::string speaker = row.speaker == Speaker::User ? "your " : "";
            const QString attempt = QString("%1/%2 ").arg(row.attempt->number).arg(row.attempt->count);
            words << (row.attempt->count > 0 ? attempt : QString())
                         + QString::fromStdString(media ? speaker + media->mimeType + ' ' + media->base64
                                                        : describe(std::vector{row}));
        }
        return words.join(" | ");
    }

    QString problems() const
    {
        QStringList ids;
        for (const Problem &problem : replay.summary().problems)
            ids << QString::fromUtf8(problem.rule->id);
        return ids.join(' ');
    }

    Replay replay;
    std::vector<Row> rows;
};

const QString firstTurn = user("u1", "One") + answer("a1<u1", "Yes");
const QString twoTurns = firstTurn + user("u2<a1", "Two") + answer("a2<u2", "No");
const QString picture =
    QStringLiteral("{type:'image',source:{type:'base64',media_type:'image/png',data:'AA=='}}");

void addSessionColumns()
{
    QTest::addColumn<QString>("session");
    QTest::addColumn<QString>("rows");
    QTest::addColumn<QString>("problems");
}

void addSession(const char *name, const QString &session, const QString &rows, const QString &problems = {})
{
    QTest::newRow(name) << session << rows << problems;
}

void compareSession()
{
    QFETCH(QString, session);
    QCOMPARE(*protocolOf(fileOf(session)), "mngr");
    for (const bool defersBranches : {true, false}) {
        Opened opened(session, defersBranches);
        QTEST(opened.shown(), "rows");
        QTEST(opened.problems(), "problems");
    }
}

} // namespace

class SessionFileTest : public QObject
{
    Q_OBJECT

private slots:
    void showsTheLiveBranch_data()
    {
        addSessionColumns();
        const QString again = user("u3<a1", "Three") + answer("a3<u3", "Fine");
        const QString rewound = "you: One | Yes | 2/2 you: Three | Fine";
        addSession("a rewind", twoTurns + again, rewound);
        addSession("a prompt that was taken back", firstTurn + user("u2<a1", "Two") + again, rewound);
        addSession("in the middle of a call", firstTurn + user("u2<a1", "Two") + call("c<u2", "1") + again,
                   rewound);
        addSession("through a line that says nothing",
                   twoTurns + line("h<a1", "type:'attachment',attachment:{type:'hook_success'}")
                       + user("u3<h", "Three") + answer("a3<u3", "Fine"),
                   rewound);
        addSession("through a note",
                   twoTurns + line("n<a1", "type:'system',content:'Hm'") + user("u3<n", "Three")
                       + answer("a3<u3", "Fine"),
                   "you: One | Yes | note: Hm | 2/2 you: Three | Fine");
        addSession("to a line that is lost", QString(twoTurns + again).replace("uuid:'a1'", "uuid:'other'"),
                   rewound);
        addSession("to the start", twoTurns + user("u3", "Three") + answer("a3<u3", "Fine"),
                   "2/2 you: Three | Fine");
        addSession("back to what was abandoned",
                   twoTurns + again + user("u4<a2", "Four") + answer("a4<u4", "So"),
                   "you: One | Yes | 1/2 you: Two | No | you: Four | So");
        addSession("to between two prompts",
                   user("u1", "One") + user("u2<u1", "Two") + answer("a2<u2", "No") + user("u3<u1", "Three")
                       + answer("a3<u3", "Fine"),
                   "you: One | 2/2 you: Three | Fine");
        addSession("with only a picture",
                   twoTurns + userWith("u3<a1", '[' + picture + ']') + answer("a3<u3", "Fine"),
                   "you: One | Yes | 2/2 your image/png AA== | Fine");
    }
    void showsTheLiveBranch() { compareSession(); }

    void takesNoOtherForkForARewind_data()
    {
        addSessionColumns();
        const QString last = user("u3<x", "Three") + answer("a3<u3", "Fine");
        addSession("parallel calls",
                   user("u1", "One") + call("c1<u1", "1") + call("c2<c1", "2") + result("r2<c2", "2")
                       + result("r1<c1", "1") + answer("x<r1", "Yes") + last,
                   "you: One | Read = ok | Read = ok | Yes | you: Three | Fine");
        addSession("the progress of an earlier call", twoTurns + line("x<u1", "type:'progress'") + last,
                   "you: One | Yes | you: Two | No | you: Three | Fine");
        addSession("a hook that reports late",
                   twoTurns + line("n<u1", "type:'system',content:'Late'") + line("x<a2", "type:'system'")
                       + last,
                   "you: One | Yes | you: Two | No | note: Late | you: Three | Fine");
        addSession("compaction",
                   twoTurns + line("b", "type:'system',logicalParentUuid:'a1',content:'Compacted'")
                       + user("x<b", "So far", ",isCompactSummary:true") + last,
                   "you: One | Yes | you: Two | No | note: Compacted | note: So far | you: Three | Fine");
        addSession("lines that are written again",
                   twoTurns + user("u2<a1", "Two").replace("uuid:'u2'", "uuid:'v'")
                       + answer("a2<v", "No").replace("uuid:'a2'", "uuid:'x'") + firstTurn + last,
                   "you: One | Yes | you: Two | No | you: Three | Fine");
        addSession("a parent that is not there", firstTurn + last, "you: One | Yes | you: Three | Fine");
        addSession("the next session",
                   firstTurn + QString(user("u2", "Two") + answer("a2<u2", "No")).replace("'s'", "'t'"),
                   "you: One | Yes | you: Two | No");
        addSession("no parents at all",
                   user("u1", "One") + answer("a1", "Yes") + user("u2", "Two") + answer("a2", "No"),
                   "you: One | Yes | you: Two | No");
        const QString sidechain =
            user("s1", "Look", ",isSidechain:true") + answer("s2<s1", "Seen", ",isSidechain:true");
        addSession("a subagent among the lines",
                   user("u1", "One") + call("c<u1", "1") + sidechain + result("r<c", "1")
                       + answer("a<r", "Yes"),
                   "you: One | Read = ok | Yes", "frame-unused");
        addSession("a subagent's own file", sidechain, "you: Look | Seen");
    }
    void takesNoOtherForkForARewind() { compareSession(); }

    void keepsAnAbandonedBranchInReach()
    {
        Opened opened(twoTurns + user("u3<a1", "Three") + answer("a3<u3", "Fine"));
        QCOMPARE(opened.shown(), "you: One | Yes | 2/2 you: Three | Fine");
        QVERIFY(opened.replay.showAttempt(opened.rows.at(2).id, 1));
        QCOMPARE(opened.shown(), "you: One | Yes | 1/2 you: Two | No");
        QVERIFY(opened.replay.showRun("run-3"));
        QCOMPARE(opened.shown(), "you: One | Yes | 2/2 you: Three | Fine");
    }

    void showsTheChainOfTheLastLine()
    {
        VERIFY_PROPERTY(
            [] {
                QString session;
                std::vector<QString> chains{QString()};
                for (int turn = 1, count = *rc::gen::inRange(1, 12); turn <= count; ++turn) {
                    const int parent = *rc::gen::inRange(0, turn);
                    const QString name = QString::number(turn);
                    session +=
                        user('u' + name + (parent > 0 ? "<a" + QString::number(parent) : QString()), name)
                        + answer(QString("a%1<u%1").arg(name), "Yes");
                    chains.push_back(chains[parent] + name + "Yes");
                }
                Opened opened(session);
                opened.shown();
                std::string chain;
                for (const Row &row : opened.rows)
                    chain += row.text.read();
                RC_ASSERT(chain == chains.back().toStdString());

                std::string end;
                const QString lastLines = session.section('\n', -*rc::gen::inRange(3, 24));
                for (const Row &row : lastRowsOf(fileOf(lastLines), "mngr"))
                    end += row.text.read();
                RC_ASSERT(!end.empty() && chain.ends_with(end));
            },
            50);
    }

    void showsTheEndOfALongFileFirst()
    {
        const QString padding = "{type:'file-history-snapshot',snapshot:'" + QString(50'000, 'x') + "'}\n";
        const std::string filler = jsonText(padding) + '\n';
        QTemporaryFile file;
        QVERIFY(file.open());
        for (const QString &each :
             (twoTurns + user("u3<a1", "Three") + answer("a3<u3", "Fine")).split('\n')) {
            file.write(each.isEmpty() ? "" : (jsonText(each) + '\n').c_str());
            for (int count = 0; each.contains("One") && count < 100; ++count)
                file.write(filler.c_str());
        }
        file.close();

        ReplayWorker worker({});
        QVERIFY(worker.open(file.fileName()));
        std::vector<Row> rows;
        do {
            worker.takeReport().changes.applyTo(rows);
            QCOMPARE(describe(rows), "you: Three | Fine");
        } while (worker.feed());
        worker.takeReport().changes.applyTo(rows);
        QCOMPARE(describe(rows), "you: One | Yes | you: Three | Fine");
    }

    void showsNotesAsNotices_data()
    {
        addSessionColumns();
        const auto row = [](const char *name, const QString &lines, const QString &rows) {
            addSession(name, firstTurn + lines, "you: One | Yes | " + rows);
        };
        const QString command =
            "<command-name>/model</command-name>\\n <command-message>model</command-message>";
        const QString output =
            "<local-command-stdout>Set to \\u001b[1mopus\\u001b[22m</local-command-stdout>";
        row("a command and its output", user("u<a1", command) + user("o<u", output),
            "you: /model | note: Set to opus");
        row("a local command without output",
            user("m<a1", "<local-command-caveat>Local</local-command-caveat>", ",isMeta:true")
                + user("u<m", command),
            "note: Local | you: /model");
        row("a command in a system line",
            line("u<a1", "type:'system',subtype:'local_command',content:'" + command + '\''), "you: /model");
        row("a command that the agent answers",
            user("u<a1", command) + user("m<u", "Review it", ",isMeta:true") + answer("a<m", "Fine"),
            "you: /model | note: Review it | Fine");
        row("a shell command",
            user("u<a1", "<bash-input>ls</bash-input>")
                + user("o<u", "<bash-stdout>a.txt</bash-stdout><bash-stderr></bash-stderr>"),
            "you: !ls | note: a.txt");
        row("a task's end",
            user("n<a1", "<task-notification><task-id>1</task-id><summary>Built</summary></"
                         "task-notification>\\nRead it"),
            "note: Built | note: Read it");
        row("reminders around the words",
            userWith("u<a1", "[{type:'text',text:'<ide_opened_file>a.cpp</ide_opened_file>'},"
                             "{type:'text',text:'Two\\n<system-reminder>Mind</system-reminder>'}]")
                + answer("a<u", "No"),
            "you: Two | note: a.cpp | note: Mind | No");
        row("another agent's words", user("u<a1", "Hello", ",origin:{kind:'peer'}"), "note: Hello");
        row("a summary that is not marked",
            user("u<a1", "This session is being continued from a previous conversation."),
            "note: This session is being continued from a previous conversation.");
        row("a skill that no call asked for",
            user("u<a1", "Base directory for this skill: /x") + answer("a<u", "No"),
            "note: Base directory for this skill: /x | No");
        row("an interruption and the next words",
            user("u<a1", "Two") + call("c<u", "1")
                + userWith("v<c", "['[Request interrupted by user for tool use]','Three']")
                + answer("a<v", "No"),
            "you: Two | Read | note: The agent was interrupted. | you: Three | No");
        row("markup that the user quotes",
            user("u<a1", "Why <command-name>/x</command-name>?") + answer("a<u", "No"),
            "you: Why <command-name>/x</command-name>? | No");
        row("markup of the user's own", user("u<a1", "<b>Two</b> ") + answer("a<u", "No"),
            "you: <b>Two</b>  | No");
    }
    void showsNotesAsNotices() { compareSession(); }

    void showsAMessageOfMidTurnOnce_data()
    {
        addSessionColumns();
        const auto row = [](const char *name, const QString &lines, const QString &rows) {
            addSession(name,
                       user("u1", "One") + call("c<u1", "1") + result("r<c", "1") + lines
                           + answer("a<q", "Yes"),
                       "you: One | Read = ok | " + rows + "Yes");
        };
        const QString enqueued = queued("enqueue", ",content:'More'");
        const QString absorbed = queued("remove", ",content:'More',reason:'absorbed_mid_turn'");
        const QString once = "you: More | ";
        row("only in the queue", enqueued + absorbed, once);
        row("as older versions have it", enqueued + queued("remove"), once);
        row("attached afterwards", enqueued + absorbed + attached("q<r", "More"), once);
        row("attached before", enqueued + attached("q<r", "More") + absorbed, once);
        row("attached in other words", enqueued + absorbed + attached("q<r", "More of it"),
            "you: More of it | ");
        row("as a line of its own", enqueued + queued("dequeue") + user("q<r", "More"), once);
        row("taken back", enqueued + queued("popAll", ",content:'More'"), {});
        row("a task's end", attached("q<r", "Built", ",commandMode:'task-notification'"), "note: Built | ");
    }
    void showsAMessageOfMidTurnOnce() { compareSession(); }

    void usesOrNamesEverything_data()
    {
        addSessionColumns();
        addSession("a pasted picture",
                   userWith("u", "[{type:'text',text:'See'}," + picture + ']') + answer("a<u", "Yes"),
                   "you: See | your image/png AA== | Yes");
        addSession("a tool's picture",
                   user("u", "See") + call("c<u", "1")
                       + result("r<c", "1", "[{type:'text',text:'ok'}," + picture + ']')
                       + answer("a<r", "Yes"),
                   "you: See | Read = ok | image/png AA== | Yes");
        addSession(
            "a tool of the model's own",
            user("u", "See")
                + line("a<u",
                       "type:'assistant',message:{content:[{type:'server_tool_use',id:'1',name:'search',"
                       "input:{}},{type:'web_search_tool_result',tool_use_id:'1',content:[{url:'x'}]}]}"),
            R"(you: See | search = {"url":"x"})");
        addSession("lines without ids or times",
                   "{type:'user',message:{content:'One'}}\n{type:'assistant',message:{content:'Yes'}}",
                   "you: One | Yes");
        addSession("much bookkeeping first",
                   QString("{type:'file-history-delta'}\n").repeated(20) + firstTurn, "you: One | Yes");
        addSession("an unknown line", firstTurn + line("x<a1", "type:'new-kind'"), "you: One | Yes",
                   "frame-unused");
        addSession("an unknown block", userWith("u", "['One',{type:'hologram'}]") + answer("a<u", "Yes"),
                   "you: One | Yes", "frame-unused");
        addSession("nothing but bookkeeping", "{type:'summary',summary:'Ports',leafUuid:'x'}", {},
                   "frame-unused");
        addSession("an unknown event of a server",
                   "{type:'user_message',event_id:'1',message_uuid:'m',content:'One'}\n"
                   "{type:'new_kind',event_id:'2'}\n"
                   "{type:'assistant_message',event_id:'3',text:'Yes'}",
                   "you: One | Yes", "frame-unused");
    }
    void usesOrNamesEverything() { compareSession(); }
};

SIGHTGLASS_TEST(SessionFileTest)
#include "session_file_test.moc"
