#pragma once

#include <string>

class QCommandLineParser;

// What the commands that listen on a port share.
namespace sightglass {

void declarePortOption(QCommandLineParser &parser);

/// Writes one line to standard output, at once.
void announce(const std::string &sentence);

/// Announces `greeting`, and runs the event loop until the program is interrupted or terminated. That is
/// how a server is meant to end, so it counts as success.
int serveUntilStopped(const std::string &greeting);
/// Makes that exit with a failure after all.
void noteFailure();

} // namespace sightglass
