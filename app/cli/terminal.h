#pragma once

#include "core/result.h"

#include <QStringList>

class QCommandLineParser;

namespace sightglass {

inline constexpr int exitFailed = 1;
inline constexpr int exitWrongCall = 2;

/// Writes one line to standard error.
void complain(std::string sentence);
/// Complains, and returns exitWrongCall.
int refuse(const Error &error);

enum class Format { Text, Json, JUnit };
/// By `--format`, or `--json`.
Result<Format> readFormat(const QCommandLineParser &parser);

/// Reads the arguments that follow `command`. Returns an exit code if there is nothing more to do:
/// they were wrong, or asked for help.
std::optional<int> parseArguments(QCommandLineParser &parser, const QString &command,
                                  const QStringList &arguments);

} // namespace sightglass
