#pragma once

#include "core/json/json.h"

#include <QStringList>

namespace sightglass::test {

struct CliResult {
    int exitCode = -1; ///< -1 if the program crashed or did not end.
    QString output;
    QString errors;

    /// The output as JSON; absent if it is not.
    Json json() const { return Json::parseOrAbsent(output.toStdString()); }
};

/// Runs a program to its end, with `input` as its standard input. The event loop runs meanwhile, so
/// servers of the test's own can answer it.
CliResult runProgram(const QString &program, const QStringList &arguments, const QByteArray &input = {});
QString cliPath();
/// Runs the built sightglass-cli.
CliResult runCli(const QStringList &arguments, const QByteArray &input = {});

} // namespace sightglass::test
