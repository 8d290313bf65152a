#include "core/journal/recording.h"
#include "core/workspace/workspace.h"
#include "tests/support/property/property.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Lines that are parted by ";" and each begin with their kind: U text, A text, END text, CALL id command,
/// RESULT id output. Any other is loose JSON, or stays as it is.
std::string sessionOf(const QString &script)
{
    std::string session;
    for (int count = 0; const QString &line : script.split("; ")) {
        const std::string id = std::to_string(++count);
        const QString kind = line.section(' ', 0, 0);
        const std::string text = line.section(' ', 1).toStdString();
        const std::string callId = line.section(' ', 1, 1).toStdString();
        const std::string rest = line.section(' ', 2).toStdString();
        const Json input = Json::object({{"command", rest}});
        const Json call =
            Json::object({{"type", "tool_use"}, {"id", callId}, {"name", "Bash"}, {"input", input}});
        const Json result =
            Json::object({{"type", "tool_result"}, {"tool_use_id", callId}, {"content", rest}});
        if (kind == "U")
            session += sessionLine(id, "user", text);
        else if (kind == "A" || kind == "END")
            session += sessionLine(id, "assistant", text, kind == "END" ? "end_turn" : Json());
        else if (kind == "CALL")
            session += sessionLine(id, "assistant", Json::array({call}));
        else if (kind == "RESULT")
            session += sessionLine(id, "user", Json::array({result}));
        else
            session += (kind.startsWith('{') ? jsonText(line) : line.toStdString()) + '\n';
    }
    return session;
}

struct Read {
    explicit Read(const std::vector<Entry> &entries)
    {
        for (const Entry &entry : entries) {
            replay.push(entry);
            replay.takeChanges().applyTo(rows);
        }
        replay.finish();
        replay.takeChanges().applyTo(rows);
    }

    Replay replay{"mngr"};
    std::vector<Row> rows;
};

int entriesAbout(const QSignalSpy &entries, const std::string &text)
{
    return int(std::ranges::count_if(entries, [&](const QVariantList &arguments) {
        return recordingLine(arguments[0].value<Entry>()).find(text) != std::string::npos;
    }));
}

const QString planned = "U Go; CALL c1 tk create; RESULT c1 Created p-step-a: Look\nCreated p-step-b: Mend; ";

} // namespace

class SessionTest : public QObject
{
    Q_OBJECT

private slots:
    void readsASession_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("outcome");
        const QString head = "uuid:'x',timestamp:'2026-06-17T10:00:02Z'";
        QTest::newRow("a turn") << "U Hi; A Looking; CALL c ls; RESULT c a.txt; END Found"
                                << "you: Hi | Looking | Bash = a.txt | Found" << "success";
        QTest::newRow("no stop reasons")
            << "U One; A Two; U Three; A Four" << "you: One | Two | you: Three | Four" << "success";
        QTest::newRow("cut off in a call")
            << "U Hi; CALL c ls"
            << "you: Hi | Bash | error: The file ends while the agent is still at work." << "truncated";
        QTest::newRow("interrupted") << "U Hi; CALL c ls; U [Request interrupted by user]"
                                     << "you: Hi | Bash | note: The agent was interrupted." << "cancelled";
        QTest::newRow("other lines first")
            << "{type:'summary',leafUuid:'l'}; {type:'new-kind'}; U Hi; END Yes" << "you: Hi | Yes"
            << "success";
        QTest::newRow("a slash command")
            << "U <command-args>a.cpp</command-args><command-name>/review</command-name>; END Fine"
            << "you: /review a.cpp | Fine" << "success";
        QTest::newRow("what the harness says")
            << "U /welcome; END Hello; U Stop hook feedback:\nMore; END Done"
            << "Hello | note: Stop hook feedback:\nMore | Done" << "success";
        QTest::newRow("thinking") << "U Hi; {type:'assistant'," + head
                                         + ",message:{content:[{type:'thinking',thinking:'Hm'}]}}; END Yes"
                                  << "you: Hi | thought: Hm | Yes" << "success";
        QTest::newRow("a wrong key") << "U Hi; {type:'assistant'," + head
                                            + ",message:{model:'<synthetic>',content:'Invalid API key'}}"
                                     << "you: Hi | error: Invalid API key" << "error";
        QTest::newRow("a failed tool") << "U Hi; CALL c ls; {type:'user'," + head
                                              + ",message:{content:[{type:'tool_result',tool_use_id:'c',"
                                                "content:'No',is_error:true}]}}; END Oh"
                                       << "you: Hi | Bash failed = No | Oh" << "success";
        QTest::newRow("a plan stays last")
            << planned + "END Soon" << "you: Go | Soon | [Look planned] | [Mend planned]" << "success";
        QTest::newRow("a step counts from its call")
            << planned
                   + "CALL c2 tk start; CALL c3 ls; RESULT c3 a; RESULT c2 Updated p-step-b -> in_progress; "
                     "END Half"
            << "you: Go | [Mend] | > Bash = a | Half | [Look planned]" << "success";
        QTest::newRow("one call closes and opens")
            << planned
                   + "CALL c2 tk start; RESULT c2 Updated p-step-a -> in_progress; A Reading; CALL c3 ls; "
                     "RESULT c3 a; A Seen; "
                     "CALL c4 tk close; RESULT c4 Updated p-step-a -> closed\nUpdated p-step-b -> "
                     "in_progress; END Next"
            << "you: Go | [Look done] | > Reading | > Bash = a | Seen | [Mend] | Next" << "success";
        QTest::newRow("an older ticket tool")
            << R"(U Go; CALL c tk create --step "Look"; RESULT c p-step-a; END Soon)"
            << "you: Go | Soon | [Look planned]" << "success";
        QTest::newRow("an ordinary ticket") << "U Go; CALL c make; RESULT c Updated p-12 -> closed; END Done"
                                            << "you: Go | Bash = Updated p-12 -> closed | Done" << "success";
    }
    void readsASession()
    {
        QFETCH(QString, script);
        const Result<Recording> file = parseRecording(sessionOf(script));
        QCOMPARE(*protocolOf(*file), "mngr");
        const Read read(entriesOf(file));
        QTEST(QString::fromStdString(describe(read.rows)), "rows");
        QTEST(QString::fromStdString(read.replay.result()["outcome"].string()), "outcome");
    }

    void losesOnlyTheLineThatIsBroken()
    {
        const std::string session = sessionOf("U One") + sessionLine("8", "user", "Cut").substr(0, 20) + '\n'
                                  + sessionLine("9", "assistant", "Two", "end_turn")
                                  + sessionLine("7", "user", "Half").substr(0, 20);
        const Read read(entriesOf(parseRecording(session)));
        QCOMPARE(describe(read.rows), "you: One | Two");
        QCOMPARE(read.replay.summary().problems.size(), size_t{2});
        QCOMPARE(std::string(read.replay.summary().problems[0].rule->id), "frame-invalid");
        QCOMPARE(read.replay.summary().problems[1].message, "The file ends in the middle of a line.");
    }

    void countsTheUsageOfAModelCallOnce()
    {
        const auto line = [](const char *id, const char *call, int tokens) {
            return QString("{type:'assistant',uuid:'%1',timestamp:'t',message:{id:'%2',content:'x',usage:"
                           "{input_tokens:1,cache_read_input_tokens:10,output_tokens:%3}}}")
                .arg(id, call)
                .arg(tokens);
        };
        const Read read(entriesOf(parseRecording(
            sessionOf(line("a", "m1", 2) + "; " + line("b", "m1", 5) + "; " + line("c", "m2", 1)))));
        QCOMPARE(read.replay.summary().threadUsage.inputTokens, 22);
        QCOMPARE(read.replay.summary().threadUsage.outputTokens, 6);
    }

    void readsTheSameHoweverItIsCut()
    {
        VERIFY_PROPERTY(
            [] {
                const auto lines = *rc::gen::nonEmpty(
                    rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                        "U Hi", "A Hm", "END Done", "CALL c ls", "CALL d tk start",
                        "RESULT c Created p-step-a: A\nCreated p-step-b: B",
                        "RESULT d Updated p-step-a -> in_progress",
                        "RESULT d Updated p-step-b -> in_progress", "RESULT c Updated p-step-a -> closed",
                        "U [Request interrupted by user]", "U Stop hook feedback:\nx")));
                QStringList script;
                for (const std::string &line : lines)
                    script << QString::fromStdString(line);
                const std::string session = sessionOf(script.join("; "));
                const auto size = *rc::gen::inRange<size_t>(1, 400);
                std::vector<Entry> cut{{.link = 1, .content = Entry::Request{"POST"}}};
                for (size_t start = 0; start < session.size(); start += size)
                    cut.push_back({.link = 1, .content = Entry::Data{session.substr(start, size)}});
                const Read whole(entriesOf(parseRecording(session)));
                RC_ASSERT(describe(Read(cut).rows) == describe(whole.rows));
            },
            100);
    }

    void readsTheBufferOnlyWhileTheAgentWorks()
    {
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One; END Two"));
        folder.replace(MngrFolder::buffer, "2\nLeft over");
        Workspace workspace;
        ThreadSession *thread = workspace.newThread(folder.connection());
        const QSignalSpy entries(thread, &ThreadSession::entryMade);
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two");
        QCOMPARE(thread->status(), ThreadStatus::Idle);
        QVERIFY(!thread->send({"Hi"}));

        folder.replace(MngrFolder::buffer, "2\nFo");
        folder.append(MngrFolder::session, sessionLine("3", "user", "Three"));
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | ~Fo");
        folder.replace(MngrFolder::buffer, "2\nFou");
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | ~Fou");
        folder.append(MngrFolder::session, sessionLine("4", "assistant", "Four", "end_turn"));
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | Four");
        QCOMPARE(entriesAbout(entries, "Left over"), 0);
        QCOMPARE(entriesAbout(entries, "2\\nFo"), 2);
    }

    void followsARewindWhileWatching()
    {
        const auto child = [](const char *id, const char *parent, const char *role, const char *text) {
            Json line = Json::parseOrAbsent(sessionLine(id, role, text, "end_turn"));
            line.set("parentUuid", parent);
            return line.serialize() + '\n';
        };
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One; END Two; U Three; END Four"));
        Workspace workspace;
        ThreadSession *thread = workspace.newThread(folder.connection());
        QTRY_COMPARE(thread->rows().size(), size_t{4});
        folder.append(MngrFolder::session,
                      child("5", "2", "user", "Five") + child("6", "5", "assistant", "Six"));
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Five | Six");
        QVERIFY(thread->showAttempt(thread->rows().at(2).id, 1));
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | Four");
        folder.append(MngrFolder::session, child("7", "6", "user", "Seven"));
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Five | Six | you: Seven");
    }

    void readsTheBufferAtItsRate_data()
    {
        QTest::addColumn<int>("onScreen");
        QTest::addColumn<int>("readings");
        QTest::newRow("off") << 0 << 0;
        QTest::newRow("seldom") << 3'600'000 << 1;
    }
    void readsTheBufferAtItsRate()
    {
        QFETCH(int, onScreen);
        QFETCH(int, readings);
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One"));
        folder.replace(MngrFolder::buffer, "\nTyping");
        Connection connection = folder.connection();
        connection.settings.set("previewOnScreen", onScreen);
        Workspace workspace;
        ThreadSession *thread = workspace.newThread(connection);
        workspace.setViewed(thread);
        const QSignalSpy entries(thread, &ThreadSession::entryMade);
        QTRY_COMPARE(thread->rows().size(), size_t(1 + readings));
        folder.replace(MngrFolder::buffer, "\nTyping on");
        folder.append(MngrFolder::session, sessionLine("2", "user", "Stop hook feedback:\nMore"));
        QTRY_COMPARE(thread->rows().size(), size_t(2 + readings));
        QCOMPARE(entriesAbout(entries, "Typing"), readings);

        workspace.setViewed(nullptr);
        if (readings > 0)
            QTRY_COMPARE(thread->rows().back().text, "Typing on");
    }

    void reportsABufferThatCannotBeRead()
    {
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One"));
        Workspace workspace;
        const ThreadSession *thread = workspace.newThread(folder.connection());
        QTRY_COMPARE(thread->status(), ThreadStatus::Running);
        QCOMPARE(thread->summary().link.reason, "");
        QVERIFY(QDir().mkdir(folder.path(MngrFolder::buffer)));
        QTRY_VERIFY(
            thread->summary().link.reason.ends_with("stream_buffer cannot be read: it is not a file."));
        QCOMPARE(thread->status(), ThreadStatus::Running);

        QVERIFY(QDir().rmdir(folder.path(MngrFolder::buffer)));
        QTRY_COMPARE(thread->summary().link.reason, "");
    }

    void keepsItsTranscriptWhateverBecomesOfTheFiles()
    {
        const MngrFolder folder;
        const std::string first = sessionLine("1", "user", "One");
        folder.append(MngrFolder::session,
                      first + sessionLine("2", "assistant", "A long answer", "end_turn"));
        Workspace workspace;
        const ThreadSession *thread = workspace.newThread(folder.connection());
        QTRY_COMPARE(thread->rows().size(), size_t{2});

        folder.replace(MngrFolder::session, first);
        QTRY_COMPARE(thread->summary().problems.size(), size_t{1});
        folder.append(MngrFolder::session, sessionLine("3", "assistant", "Anew", "end_turn"));
        QTRY_COMPARE(thread->rows().back().text, "Anew");
        QVERIFY(describe(thread->rows()).starts_with("you: One | A long answer | note: The session file"));

        QVERIFY(QDir(folder.path("agents/a1")).removeRecursively());
        QTRY_COMPARE(thread->status(), ThreadStatus::Disconnected);
        QCOMPARE(thread->rows().size(), size_t{4});
    }

    void followsALaterSessionAndGoesOnAfterReopening()
    {
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One; END Two"));
        const QString later = "elsewhere/projects/q/s2.jsonl";
        const std::string third = sessionLine("3", "user", "Three");
        const QTemporaryDir data;
        {
            Workspace workspace(data.path());
            const ThreadSession *thread = workspace.newThread(folder.connection());
            QTRY_COMPARE(describe(thread->rows()), "you: One | Two");
            folder.append("env",
                          "export CLAUDE_CONFIG_DIR=\"" + folder.path("elsewhere").toStdString() + "\"\r\n");
            folder.append("agents/a1/claude_session_id_history", "s2 clear\n../../s3 x\ns1 resume\n");
            QCoreApplication::processEvents();
            folder.append(later, third + sessionLine("4", "assistant", "Four").substr(0, 20));
            QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three");
        }
        folder.append(later, sessionLine("4", "assistant", "Four").substr(20));
        Workspace workspace(data.path());
        ThreadSession *thread = workspace.openThread(1);
        const QSignalSpy entries(thread, &ThreadSession::entryMade);
        QTRY_COMPARE(describe(thread->rows()), "you: One | Two | you: Three | Four");
        QCOMPARE(entriesAbout(entries, "Three"), 0);
        QVERIFY(thread->summary().problems.empty());
    }

    void takesAnAgentWhoseProcessRestartedForIdle()
    {
        const MngrFolder folder;
        folder.append(MngrFolder::session, sessionOf("U One; CALL c ls"));
        Workspace workspace;
        const ThreadSession *thread = workspace.newThread(folder.connection());
        QTRY_COMPARE(thread->activeAgents(), QStringList(""));
        folder.replace("agents/a1/claude_process_started", {});
        QTRY_VERIFY(thread->activeAgents().isEmpty());
    }
};

SIGHTGLASS_TEST(SessionTest)
#include "session_test.moc"
