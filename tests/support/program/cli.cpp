#include "tests/support/program/cli.h"

#include <QProcess>
#include <QTest>

namespace sightglass::test {

CliResult runProgram(const QString &program, const QStringList &arguments, const QByteArray &input)
{
    constexpr int patience = 90'000;
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForStarted())
        return {.errors = program + " did not start: " + process.errorString()};
    process.write(input);
    process.closeWriteChannel();
    const bool ended = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, patience);
    return {ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

QString cliPath()
{
    return QStringLiteral(CLI_PROGRAM);
}

CliResult runCli(const QStringList &arguments, const QByteArray &input)
{
    return runProgram(cliPath(), arguments, input);
}

} // namespace sightglass::test
