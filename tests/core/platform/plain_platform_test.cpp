#include "core/platform/child_process.h"
#include "core/platform/file_lock.h"
#include "core/platform/isolation.h"
#include "core/platform/pass_through.h"
#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QDir>
#include <QPointer>
#include <QSemaphore>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace std::chrono_literals;

namespace {

constexpr const char *scriptVariable = "SIGHTGLASS_TEST_PASS_THROUGH";

/// With that variable, this program stands in front of a script, and notes each stream in a file.
void passThroughIfAsked()
{
    if (!qEnvironmentVariableIsSet(scriptVariable))
        return;
    const auto note = [](StandardStream stream, std::string_view bytes) {
        if (QFile file(QString::number(int(stream))); file.open(QIODevice::Append))
            file.write(bytes.data(), qint64(bytes.size()));
    };
    endAs(*passThrough(*new ChildProcess, "sh", {"-c", qEnvironmentVariable(scriptVariable)}, note));
}

void startInFrontOf(QProcess &front, const QString &script, const QString &folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(scriptVariable, script);
    // Under a locale without UTF-8, Qt would write to standard error.
    environment.insert("LC_ALL", "C.UTF-8");
    front.setProcessEnvironment(environment);
    front.setWorkingDirectory(folder);
    front.start(QCoreApplication::applicationFilePath(), {});
}

QByteArray notedIn(const QTemporaryDir &folder, StandardStream stream)
{
    return test::readFile(folder.filePath(QString::number(int(stream))));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(passThroughIfAsked)

class PlainPlatformTest : public QObject
{
    Q_OBJECT

private slots:
    void aFileGrowsUntilItsWriterClosesIt()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("größe 日本.sightglass");
        QFile writer(path);
        QFile rival(path);
        QFile reader(path);
        QVERIFY(writer.open(QIODevice::Append) && rival.open(QIODevice::Append));
        QVERIFY(reader.open(QIODevice::ReadOnly));
        QVERIFY(!isGrowing(reader));
        QVERIFY(markAsGrowing(writer));
        QVERIFY(isGrowing(reader));
        QVERIFY(!markAsGrowing(rival));
        writer.close();
        QVERIFY(!isGrowing(reader));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 1);
    }

    void workThatTakesTooLongIsGivenUp()
    {
        const auto gate = std::make_shared<QSemaphore>();
        const auto stuck = [gate] {
            gate->acquire();
            return QByteArray("late");
        };
        const auto quick = [] { return QByteArray("done"); };
        QVERIFY(!runIsolated(stuck, 0s));
        // The library is still busy.
        QVERIFY(!runIsolated(quick, 0s));
        gate->release();
        QCOMPARE(runIsolated(quick, 60s), QByteArray("done"));
    }

    void aDismissedProgramEnds_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QProcess::ExitStatus>("status");
        QTest::newRow("when asked") << "trap 'exit 0' TERM; echo; while :; do sleep 0.1; done"
                                    << QProcess::NormalExit;
        QTest::newRow("or by force") << "trap '' TERM; echo; exec sleep 60" << QProcess::CrashExit;
    }
    void aDismissedProgramEnds()
    {
        QFETCH(QString, script);
        const QPointer<ChildProcess> process = new ChildProcess;
        const QSignalSpy ends(process.data(), &QProcess::finished);
        process->startGuarded("sh", {"-c", script});
        QVERIFY(process->waitForReadyRead());
        process->dismiss();
        QTRY_VERIFY(!process);
        QCOMPARE(ends.size(), 1);
        QTEST(ends[0][1].value<QProcess::ExitStatus>(), "status");
    }

    void passesStreamsAndTheirEnds()
    {
        const QTemporaryDir folder;
        QProcess front;
        startInFrontOf(front, "cat; echo over >&2; exit 3", folder.path());
        const QByteArray line("\0\x1a\xff\r\n", 5);
        front.write(line);
        QTRY_COMPARE(front.bytesAvailable(), line.size());
        const QByteArray unfinished(300'000, 'x');
        front.write(unfinished);
        front.closeWriteChannel();
        QVERIFY(front.waitForFinished());
        QCOMPARE(front.exitCode(), 3);
        QCOMPARE(front.readAllStandardOutput(), line + unfinished);
        QCOMPARE(front.readAllStandardError(), "over\n");
        QCOMPARE(notedIn(folder, StandardStream::Input), line + unfinished);
        QCOMPARE(notedIn(folder, StandardStream::Output), line + unfinished);
        QCOMPARE(notedIn(folder, StandardStream::Errors), "over\n");
    }

    void endsWithAProgramWhoseInputIsStillOpen()
    {
        const QTemporaryDir folder;
        QProcess front;
        startInFrontOf(front, "kill -s KILL $$", folder.path());
        QVERIFY(front.waitForFinished());
        QCOMPARE(front.exitCode(), 128 + 9);
    }
};

SIGHTGLASS_TEST(PlainPlatformTest)
#include "plain_platform_test.moc"
