#include "core/clients/command.h"
#include "core/journal/recording.h"
#include "tests/support/program/cli.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// The tap in front of a shell script, as an editor would start it.
struct TappedScript : QProcess {
    TappedScript(const QString &script, const QString &path)
    {
        start(cliPath(), {"tap", "--command", commandLineOf({"sh", "-c", script}), "--record", path});
    }
    ~TappedScript() override
    {
        kill();
        waitForFinished();
    }

    QByteArray nextLine()
    {
        return QTest::qWaitFor([this] { return canReadLine(); }) ? readLine().trimmed() : "";
    }
};

/// What was sent over a link, and what was received.
std::pair<QByteArray, QByteArray> trafficIn(const QString &path, int64_t link)
{
    std::pair<QByteArray, QByteArray> traffic;
    for (const Entry &entry : entriesOf(openRecording(path.toStdString()))) {
        if (const auto *sent = std::get_if<Entry::Sent>(&entry.content); sent && entry.link == link)
            traffic.first += QByteArray::fromStdString(sent->text);
        if (const auto *data = std::get_if<Entry::Data>(&entry.content); data && entry.link == link)
            traffic.second += QByteArray::fromStdString(data->bytes);
    }
    return traffic;
}

bool isAlive(const QByteArray &id)
{
    const QByteArray status = test::readFile("/proc/" + id + "/stat");
    return !status.isEmpty() && !status.contains(") Z ");
}

} // namespace

class ProgramTapTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_path = m_folder.filePath("tap.sightglass");

private slots:
    void passesEveryByte()
    {
        QByteArray bytes(1 << 20, Qt::Uninitialized);
        QRandomGenerator random(1);
        std::ranges::generate(bytes, [&] { return char(random.bounded(256)); });
        TappedScript tap("cat; printf 'log\\377' >&2", m_path);
        tap.write(bytes);
        tap.closeWriteChannel();
        QVERIFY(tap.waitForFinished());
        QVERIFY(tap.readAllStandardOutput() == bytes);
        QCOMPARE(tap.readAllStandardError(), QByteArray("log\xff"));
        QVERIFY(trafficIn(m_path, 1).second == bytes);
        QCOMPARE(trafficIn(m_path, 2).second, QByteArray("log\xff"));
    }

    void endsAsTheProgramDoes_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("code");
        QTest::addColumn<bool>("crashes");
        QTest::addColumn<QString>("end");
        QTest::newRow("success") << "exit 0" << 0 << false << "\"end\":\"complete\",\"exitCode\":0";
        QTest::newRow("failure") << "exit 143" << 143 << false << "\"cause\":\"exited\",\"exitCode\":143";
        QTest::newRow("a signal") << "kill -s KILL $$" << 9 << true << "\"cause\":\"killed\"";
        QTest::newRow("a child holds its output") << "sleep 60 & exit 3" << 3 << false << "\"exitCode\":3";
    }
    void endsAsTheProgramDoes()
    {
        QFETCH(QString, script);
        QFETCH(QString, end);
        TappedScript tap(script, m_path);
        QVERIFY(tap.waitForFinished());
        QTEST(tap.exitCode(), "code");
        QTEST(tap.exitStatus() == QProcess::CrashExit, "crashes");
        QVERIFY(test::readFile(m_path).endsWith(end.toUtf8() + "}\n"));
    }

    void passesSignalsOn()
    {
        TappedScript tap("trap 'echo bye; exit 7' TERM; echo ready; sleep 60 & wait", m_path);
        QCOMPARE(tap.nextLine(), "ready");
        tap.terminate();
        QVERIFY(tap.waitForFinished());
        QCOMPARE(tap.readAll(), "bye\n");
        QCOMPARE(tap.exitCode(), 7);
        QVERIFY(test::readFile(m_path).endsWith("\"end\":\"closed\"}\n"));
    }

    void leavesNothingBehindWhenKilled()
    {
        TappedScript tap("echo $$; setsid sleep 60 & echo $!; wait", m_path);
        const QByteArray agent = tap.nextLine();
        const QByteArray daemon = tap.nextLine();
        QVERIFY(isAlive(agent) && isAlive(daemon));
        tap.kill();
        QTRY_VERIFY(!isAlive(agent) && !isAlive(daemon));
    }

    void recordsNoSecret()
    {
        const QByteArray input = "{\"env\":[{\"name\":\"API_KEY\",\"value\":\"hunter-0001\"}]}\n{\"n\": 1}";
        const CliResult result = runCli({"tap", "--command", "sh -c 'cat; echo $TOKEN >&2'", "--env",
                                         "TOKEN=hunter-0002", "--record", m_path},
                                        input);
        QCOMPARE(result.output.toUtf8(), input);
        QCOMPARE(result.errors, "hunter-0002\n");
        QCOMPARE(trafficIn(m_path, 1).first, QByteArray(input).replace("hunter-0001", "***"));
        QVERIFY(!test::readFile(m_path).contains("hunter"));
        QVERIFY(!(QFile::permissions(m_path) & (QFile::ReadGroup | QFile::ReadOther)));
    }

    void leavesTheFileOfAnotherTapAlone()
    {
        TappedScript first("echo one; cat", m_path);
        QCOMPARE(first.nextLine(), "one");
        const CliResult second = runCli({"tap", "--command", "echo two", "--record", m_path});
        const QString other = m_folder.filePath("tap-2.sightglass");
        QVERIFY(second.errors.contains(other));
        QCOMPARE(trafficIn(m_path, 1).second, "one\n");
        QCOMPARE(trafficIn(other, 1).second, "two\n");
    }

    void refusesWrongCalls_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no program") << QStringList{"--command", "sightglass-nothing"} << "not in PATH";
        QTest::newRow("no folder") << QStringList{"--command", "cat", "--cwd", "/no/such"}
                                   << "no folder /no/such";
        QTest::newRow("no quotes") << QStringList{"--command", "cat", "file"} << "in quotes";
        QTest::newRow("a pipe") << QStringList{"--command", "cat | cat"} << "No shell";
        QTest::newRow("a port") << QStringList{"--command", "cat", "--port", "1"} << "only with a URL";
        QTest::newRow("no command") << QStringList{"--cwd", "."} << "only with --command";
    }
    void refusesWrongCalls()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const QByteArray before = test::readFile(m_path);
        const CliResult result = runCli(QStringList{"tap", "--record", m_path} + arguments);
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.errors.contains(cause), qPrintable(result.errors));
        QCOMPARE(test::readFile(m_path), before);
    }
};

SIGHTGLASS_TEST(ProgramTapTest)
#include "program_tap_test.moc"
