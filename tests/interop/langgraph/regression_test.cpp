#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

/// The recipe of docs/testing.md.
class RecipeTest : public QObject
{
    Q_OBJECT

private slots:
    void passesUntilTheGraphChanges()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("mail.sightglass");
        QCOMPARE(
            runCli({"run", langGraphUrl(), "--agent", "approve", "--message", "Weather in Oslo?", "--message",
                    "Email Ada", "--answer", "approve", "--message", "Hello", "--record", file})
                .exitCode,
            0);
        const QStringList test{"test", file, "--against", langGraphUrl()};
        const CliResult same = runCli(test);
        QVERIFY2(same.exitCode == 0, qPrintable(same.output + same.errors));

        // This graph has the same tools, and asks nobody.
        const CliResult changed = runCli(test + QStringList{"--agent", "tools", "--ignore", "steps"});
        QCOMPARE(changed.exitCode, 1);
        QVERIFY2(changed.output.contains(
                     "Turn 2: The agent no longer pauses for send_email {\"to\":\"ada@example.com\"")
                     && changed.output.contains("- approval send_email")
                     && changed.output.contains("1 difference."),
                 qPrintable(changed.output));
    }
};

SIGHTGLASS_TEST(RecipeTest)
#include "regression_test.moc"
