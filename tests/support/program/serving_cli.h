#pragma once

#include "tests/support/program/cli.h"

#include <QProcess>

namespace sightglass::test {

/// The built sightglass-cli, running a command that listens. It is ended with this object.
class ServingCli
{
public:
    /// Waits until it listens, or has exited.
    explicit ServingCli(const QStringList &arguments, const QString &program = cliPath());
    ~ServingCli();

    /// The address that it has announced; empty if it has not.
    const QString &url() const { return m_url; }
    /// Terminates it, and returns its exit code; -1 if it crashed.
    int stop();
    QString errors() { return QString::fromUtf8(m_process.readAllStandardError()); }

private:
    QProcess m_process;
    QString m_url;
};

} // namespace sightglass::test
