#include "tests/support/program/serving_cli.h"

#include <QTest>

namespace sightglass::test {

ServingCli::ServingCli(const QStringList &arguments, const QString &program)
{
    constexpr int patience = 30'000;
    m_process.start(program, arguments);
    if (QTest::qWaitFor([&] { return m_process.canReadLine() || m_process.state() == QProcess::NotRunning; },
                        patience))
        m_url = QString::fromUtf8(m_process.readLine()).section(' ', 2, 2);
}

ServingCli::~ServingCli()
{
    stop();
}

int ServingCli::stop()
{
    m_process.terminate();
    m_process.waitForFinished();
    return m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
}

} // namespace sightglass::test
