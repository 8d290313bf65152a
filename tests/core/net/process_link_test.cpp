#include "core/links/process_link.h"
#include "tests/core/net/link_log.h"
#include "tests/support/suite.h"

#include <QProcess>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// A program that ignores SIGTERM, as do its child and its daemon, and tells the ids of all three.
const ProcessRequest stubborn{"sh",
                              {"-c", "trap '' TERM; sleep 60 & "
                                     "echo $$ $! $(env -i setsid sh -c 'sleep 60 >&- & echo $!'); wait"}};
constexpr auto victimVariable = "SIGHTGLASS_TEST_VICTIM";

/// One that has ended, and has not been reaped, does not count.
bool isRunning(const QString &id)
{
    QFile status("/proc/" + id + "/stat");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
}

qsizetype countRunning(const QString &ids)
{
    return std::ranges::count_if(ids.simplified().split(u' '), isRunning);
}

} // namespace

class ProcessLinkTest : public QObject
{
    Q_OBJECT

private slots:
    void saysHowTheProgramEnded_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("end");
        QTest::newRow("success") << "exit 0" << R"("end":"complete","exitCode":0})";
        QTest::newRow("failure")
            << "exit 3" << R"("end":"lost","reason":"sh exited with code 3.","cause":"exited","exitCode":3})";
        QTest::newRow("a signal") << "kill -s KILL $$"
                                  << R"("end":"lost","reason":"sh crashed or was killed.","cause":"killed"})";
    }
    void saysHowTheProgramEnded()
    {
        QFETCH(QString, script);
        LinkLog log;
        log.links.openProcess({"sh", {"-c", "echo out; echo err >&2; " + script}});
        QTRY_VERIFY(log.hasEnded());
        QTEST(log.text().trimmed().section("\"link\":1,", -1), "end");
        QCOMPARE(log.data(1), "out\n");
        QCOMPARE(log.data(2), "err\n");
        QCOMPARE(log.all<Entry::Request>(2).at(0).method, "STDERR");
        QCOMPARE(log.all<Entry::End>(2).size(), 1);
    }

    void keepsTheOutputOfAProgramThatEndsWhileBlocked()
    {
        LinkLog log;
        log.links.openProcess({"echo", {"last words"}});
        log.links.setBlocked(true);
        QTRY_COMPARE(log.all<Entry::End>(2).size(), 1);
        QVERIFY(!log.hasEnded());
        log.links.setBlocked(false);
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(log.data(), "last words\n");
    }

    void namesWhatIsMissing()
    {
        LinkLog log;
        log.links.openProcess({"sightglass-no-such-program"});
        log.links.openProcess({"sh", {}, "/no/such/folder"});
        QTRY_VERIFY(log.hasEnded() && !log.all<Entry::End>(3).empty());
        QCOMPARE(log.all<Entry::End>(1).at(0).reason,
                 "sightglass-no-such-program could not be started: it is not installed, or not in PATH.");
        QCOMPARE(log.all<Entry::End>(3).at(0).reason,
                 "sh could not be started: there is no folder /no/such/folder.");
    }

    void passesArgumentsAsTheyAre()
    {
        LinkLog log;
        log.links.openProcess({"printf", {"[%s]", "a b", "$HOME; *", "", "é"}});
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(log.data(), "[a b][$HOME; *][][é]");
    }

    void masksCredentialsAmongArguments()
    {
        LinkLog log;
        log.links.openProcess({"sh",
                               {"-c", "echo $1 >&2", "--api-key", "Zx81key0042hunter2==", "--password=abc",
                                "--model", "large", "n=1"},
                               {},
                               {{"REGION", "north"}}});
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(
            log.all<Entry::Request>().at(0).body.value_or(""),
            R"({"arguments":["-c","echo $1 >&2","--api-key","***","--password=***","--model","large","n=1"],)"
            R"("folder":"","environment":["REGION"]})");
        QVERIFY(log.data(2).startsWith("***") && !log.text().contains("hunter2"));
    }

    void endsOutputPastItsLimit_data()
    {
        QTest::addColumn<bool>("isBlocked");
        QTest::newRow("flowing") << false;
        QTest::newRow("held back") << true;
    }
    void endsOutputPastItsLimit()
    {
        QFETCH(bool, isBlocked);
        LinkLog log;
        log.links.openProcess({.program = "yes", .maxOutputMebibytes = 1});
        log.links.setBlocked(isBlocked);
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(log.all<Entry::End>().at(0).cause, Entry::End::Cause::TooLarge);
    }

    void letsTheProgramCleanUp()
    {
        const QTemporaryDir folder;
        LinkLog log;
        Link *link = log.links.openProcess(
            {"sh", {"-c", "trap ': >clean' TERM; sleep 60 & echo ready; wait"}, folder.path()});
        QTRY_COMPARE(log.data(), "ready\n");
        link->close();
        QTRY_VERIFY(QFile::exists(folder.filePath("clean")));
    }

    void leavesNoProcessBehind_data()
    {
        QTest::addColumn<bool>("isClosed");
        QTest::newRow("closed") << true;
        QTest::newRow("deleted") << false;
    }
    void leavesNoProcessBehind()
    {
        QFETCH(bool, isClosed);
        auto log = std::make_unique<LinkLog>();
        Link *link = log->links.openProcess(stubborn);
        QTRY_VERIFY(log->data().endsWith(u'\n'));
        const QString ids = log->data();
        QCOMPARE(countRunning(ids), 3);
        if (qEnvironmentVariableIsSet(victimVariable)) {
            qInfo("running %s", qPrintable(ids));
            QTRY_VERIFY_WITH_TIMEOUT(log->hasEnded(), 60'000);
        }
        isClosed ? link->close() : log.reset();
        QTRY_COMPARE(countRunning(ids), 0);
    }

    void sparesTheProcessesOfOtherLinks()
    {
        LinkLog log;
        Link *first = log.links.openProcess(stubborn);
        log.links.openProcess(stubborn);
        QTRY_VERIFY(log.data(1).endsWith(u'\n') && log.data(3).endsWith(u'\n'));
        first->close();
        QTRY_COMPARE(countRunning(log.data(1)), 0);
        QCOMPARE(countRunning(log.data(3)), 3);
    }

    void leavesNoChildOfAProgramThatHasExited()
    {
        LinkLog log;
        Link *link = log.links.openProcess({"sh", {"-c", "sleep 60 & echo $!; read -r _"}});
        QTRY_VERIFY(log.data().endsWith(u'\n'));
        QCOMPARE(countRunning(log.data()), 1);
        link->send("\n");
        QTRY_COMPARE(countRunning(log.data()), 0);
    }

    void leavesNoProcessBehindWhenSightglassIsKilled()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(victimVariable, "1");
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(),
                     {"ProcessLinkTest", "leavesNoProcessBehind:closed"});
        QString output;
        QTRY_VERIFY(output.append(victim.readAllStandardOutput()).section("running ", 1).contains(u'\n'));
        const QString ids = output.section("running ", 1).section(u'\n', 0, 0);
        QCOMPARE(countRunning(ids), 3);
        victim.kill();
        QTRY_COMPARE(countRunning(ids), 0);
        QTRY_COMPARE(victim.state(), QProcess::NotRunning);
    }
};

SIGHTGLASS_TEST(ProcessLinkTest)
#include "process_link_test.moc"
