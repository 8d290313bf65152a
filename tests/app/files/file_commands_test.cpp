#include "tests/support/program/cli.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString clean = "REQUEST messages:[{id:'u',role:'user',content:'Hi'}];" + run(said("m", "Hello"));
const QString faulty = run(opened("m", "Hello"));

/// Gives the story to the program as a recording on standard input.
CliResult runOn(const QString &story, QStringList arguments)
{
    std::string recording = recordingHeaderLine("ag-ui");
    for (const Entry &entry : journalOf(story))
        recording += recordingLine(entry);
    return runCli(arguments << "-", QByteArray::fromStdString(recording));
}

} // namespace

class FileCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void printsTheConversation()
    {
        const CliResult result = runOn(clean, {"replay"});
        QCOMPARE(result.output, "You:\nHi\n\nAgent:\nHello\n");
        QCOMPARE(result.errors, "");
        QVERIFY(runOn(faulty, {"replay"}).errors.contains("1 problem"));
    }

    void printsTheResultInItsPublishedShape()
    {
        QCOMPARE(
            runOn(clean, {"replay", "--json"}).json().serialize(),
            jsonText("{protocol:'ag-ui',outcome:'success',threadId:'t',durationMs:6,"
                     "runs:[{id:'r',outcome:'success',durationMs:6,timeToFirstTextMs:4}],"
                     "messages:[{id:'u',role:'user',content:'Hi'},{id:'m',role:'assistant',content:'Hello'}],"
                     "state:{},interrupts:[],problems:[],"
                     "turns:[{role:'user',rows:[{kind:'text',text:'Hi',id:'u'}]},"
                     "{role:'assistant',rows:[{kind:'text',text:'Hello',standing:'final',id:'m'}]}],"
                     "preview:null,activity:[]}"));
    }

    void stopsWhereItIsTold()
    {
        QCOMPARE(runOn(clean, {"replay", "--json", "--at=0"}).json()["outcome"].string(), "none");
        const Json midway = runOn(clean, {"replay", "--json", "--at=5"}).json();
        QCOMPARE(midway["outcome"].string(), "running");
        QCOMPARE(midway["turns"].at(1)["rows"].at(0)["standing"].string(), "undecided");
        QCOMPARE(runOn(faulty, {"replay", "--json", "--strict"}).json()["outcome"].string(), "rejected");
    }

    void printsEventsThatItFindsNoFaultIn()
    {
        const CliResult events = runOn(faulty, {"events"});
        QCOMPARE(events.output.count('\n'), 5);
        QCOMPARE(runCli({"check", "--strict", "-"}, events.output.toUtf8()).exitCode, 0);
    }

    void refusesJsonOfNoProtocol_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("seen");
        QTest::newRow("an object") << "{name:'app',version:1}"
                                   << "an object with the members `name`, `version`.";
        QTest::newRow("lines") << "{type:'log'}\n{type:'log'}\n"
                               << "an object with the member `type` (`log`).";
        QTest::newRow("numbers") << "[1, 2]" << "no object: 1, 2.";
        QTest::newRow("nothing") << "[]" << "an empty JSON list.";
        QTest::newRow("cut short") << "{events:[" << "cut short.";
    }
    void refusesJsonOfNoProtocol()
    {
        QFETCH(QString, file);
        QFETCH(QString, seen);
        for (const char *command : {"replay", "events", "check"}) {
            const CliResult result = runCli({command, "-"}, QByteArray::fromStdString(jsonText(file)));
            QCOMPARE(result.exitCode, 2);
            QVERIFY(result.errors.contains(
                "Cannot read standard input: it is not a format that Sightglass reads."));
            QVERIFY2(result.errors.contains(seen.replace('`', '"')), qPrintable(result.errors));
        }
    }

    void findsFaultWithWhatMayBeAgUi()
    {
        const QByteArray other = QByteArray::fromStdString(jsonText("{type:'log'}\n"));
        const QByteArray start = QByteArray::fromStdString(jsonText("{type:'RUN_STARTED'}"));
        QCOMPARE(runCli({"check", "-"}, "data: " + other + '\n').exitCode, 1);
        QCOMPARE(runCli({"check", "-"}, other.repeated(50) + start).exitCode, 1);
        QCOMPARE(runCli({"check", "--protocol=ag-ui", "-"}, other).exitCode, 1);
        QCOMPARE(runCli({"check", "-"}, "HTTP/1.1 401 No\ncontent-type: application/json\n\n{}").errors, "");
    }

    void checks_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("words");
        QTest::newRow("clean") << clean << 0 << "Found no problems and no lints in 1 run.";
        QTest::newRow("a lint") << run("CUSTOM name:'plain',value:1;") << 0
                                << "lint custom-name-unprefixed, entry 4";
        QTest::newRow("the agent's own failure") << "RUN_ERROR message:'No';" << 0 << "no problems";
        QTest::newRow("a warning") << run("FUTURE;FUTURE;") << 1
                                   << "warn unknown-event, entry 4, frame 2, 2 times";
        QTest::newRow("a fatal rule") << faulty << 1 << "fatal text-unclosed";
        QTest::newRow("stopped") << started() + "CLOSED;" << 1 << "stopped by the user";
    }
    void checks()
    {
        QFETCH(QString, story);
        QFETCH(QString, words);
        const CliResult result = runOn(story, {"check"});
        QTEST(result.exitCode, "exitCode");
        QVERIFY2(result.output.contains(words), qPrintable(result.output));
        QCOMPARE(runOn(story, {"replay"}).exitCode, 0);
    }

    void refusesAWrongCall_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const QString file = dataPath("ag-ui/all-events.sse");
        QTest::newRow("no command") << QStringList() << "Usage";
        QTest::newRow("an unknown command") << QStringList{"play"} << "play";
        QTest::newRow("no file") << QStringList{"events"} << "one file";
        QTest::newRow("a missing file") << QStringList{"replay", file + ".gone"} << "No such file";
        QTest::newRow("a folder") << QStringList{"check", dataPath("ag-ui")} << "folder";
        QTest::newRow("no input") << QStringList{"check", "-"} << "standard input: it is empty";
        QTest::newRow("--at") << QStringList{"replay", file, "--at=-1"} << "number of entries";
        QTest::newRow("--run") << QStringList{"replay", file, "--run=nowhere"} << "nowhere";
        QTest::newRow("--protocol") << QStringList{"replay", file, "--protocol=morse"} << "morse";
    }
    void refusesAWrongCall()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const CliResult result = runCli(arguments);
        QCOMPARE(result.exitCode, 2);
        QCOMPARE(result.output, "");
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
    }
};

SIGHTGLASS_TEST(FileCommandsTest)
#include "file_commands_test.moc"
