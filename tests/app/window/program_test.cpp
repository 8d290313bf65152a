#include "tests/support/suite.h"

#include <QImage>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>

namespace {

QByteArray streamSaying(const QByteArray &text)
{
    return "data: {\"type\": \"RUN_STARTED\", \"threadId\": \"t\", \"runId\": \"r\"}\n\n"
           "data: {\"type\": \"TEXT_MESSAGE_CHUNK\", \"messageId\": \"m\", \"delta\": \""
         + text + "\"}\n\n";
}

} // namespace

class ProgramTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_home;
    QProcess m_program;

    /// Runs the program with no display, and returns its exit code.
    int run(const QString &arguments)
    {
        m_program.start(WINDOW_PROGRAM, arguments.split(' ', Qt::SkipEmptyParts));
        return m_program.waitForFinished() && m_program.exitStatus() == QProcess::NormalExit
                 ? m_program.exitCode()
                 : -1;
    }

private slots:
    void initTestCase()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "QT_SCALE_FACTOR"})
            environment.remove(name);
        environment.insert("XDG_DATA_HOME", m_home.filePath("data"));
        m_program.setProcessEnvironment(environment);
        m_program.setWorkingDirectory(m_home.path());

        for (const QByteArray name : {"one", "other"}) {
            QFile capture(m_home.filePath(name + "/run.sse"));
            QVERIFY(QDir(m_home.path()).mkdir(name) && capture.open(QIODevice::WriteOnly));
            capture.write(streamSaying(name));
        }
    }

    void screenshotShowsTheFileAtTheSizeAndInTheThemeAsked()
    {
        QCOMPARE(run("one/run.sse --screenshot light.png"), 0);
        QCOMPARE(run("other/run.sse --screenshot other.png"), 0);
        QCOMPARE(run("one/run.sse --screenshot dark.png --view chat --theme dark --size 900x600"), 0);
        const QImage light(m_home.filePath("light.png"));
        const QImage dark(m_home.filePath("dark.png"));
        QCOMPARE(light.size(), QSize(1440, 900));
        QCOMPARE(dark.size(), QSize(900, 600));
        QVERIFY(light.pixelColor(2, 2).lightness() > 200);
        QVERIFY(dark.pixelColor(2, 2).lightness() < 50);
        QVERIFY(light != QImage(m_home.filePath("other.png")));
        QVERIFY(!QFileInfo::exists(m_home.filePath("data")));
    }

    void refusesAWrongCall_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("cause");
        const QString shot = "one/run.sse --screenshot out.png ";
        QTest::newRow("an unknown option") << "--frob" << "frob";
        QTest::newRow("two files") << "a b" << "one FILE or URL";
        QTest::newRow("a URL that is not HTTP") << "ftp://localhost/agent" << "http";
        QTest::newRow("a picture of nothing") << "--screenshot out.png" << "needs a FILE";
        QTest::newRow("a theme without a picture") << "--theme dark" << "only with --screenshot";
        QTest::newRow("an unknown view") << shot + "--view attic" << "attic";
        QTest::newRow("an unknown theme") << shot + "--theme mauve" << "mauve";
        QTest::newRow("no size") << shot + "--size big" << "big";
        QTest::newRow("a size past the limit") << shot + "--size 99999x900" << "8192";
        QTest::newRow("an unreadable file") << "missing.sse --screenshot out.png" << "missing.sse";
        QTest::newRow("an unwritable picture")
            << "one/run.sse --screenshot nowhere/out.png" << "nowhere/out.png";
#ifdef Q_OS_LINUX
        QTest::newRow("no display") << "" << "no display";
#endif
    }

    void refusesAWrongCall()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, cause);
        QCOMPARE(run(arguments), 2);
        const QString complaint = m_program.readAllStandardError();
        QVERIFY2(complaint.contains(cause), qPrintable(complaint));
        QVERIFY(!QFileInfo::exists(m_home.filePath("out.png")));
    }

    void aSecondLaunchHandsItsArgumentsToTheFirst()
    {
        const QStringList words{"--data-dir", m_home.filePath("shared"), "--demo"};
        QProcessEnvironment environment = m_program.processEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        QProcess first;
        QProcess second;
        first.setProcessEnvironment(environment);
        second.setProcessEnvironment(environment);
        const auto stored = [this] {
            return sightglass::test::readFile(m_home.filePath("shared/sightglass.db-wal"));
        };
        const auto stopFirst = qScopeGuard([&first] {
            first.kill();
            first.waitForFinished();
        });

        first.start(WINDOW_PROGRAM, words.first(2));
        QTRY_VERIFY_WITH_TIMEOUT(!stored().isEmpty(), 30'000);
        QVERIFY(!stored().contains("Checkout got slower"));
        second.start(WINDOW_PROGRAM, words);
        QVERIFY(second.waitForFinished());
        QCOMPARE(second.exitCode(), 0);
        QTRY_VERIFY_WITH_TIMEOUT(stored().contains("Checkout got slower"), 30'000);
    }

    void answersHelpAndVersionWithoutADisplay()
    {
        QCOMPARE(run("--help"), 0);
        QVERIFY(m_program.readAllStandardOutput().contains("--screenshot OUT.png"));
        QCOMPARE(run("--version"), 0);
        QCOMPARE(m_program.readAllStandardOutput(), "sightglass " SIGHTGLASS_VERSION "\n");
    }
};

SIGHTGLASS_TEST(ProgramTest)
#include "program_test.moc"
