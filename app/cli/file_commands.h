#pragma once

#include "core/replay/replay.h"

#include <QStringList>

class QCommandLineParser;

// The commands that read a file. Each takes the arguments after its name, and returns the exit code.
namespace sightglass {

int replayCommand(const QStringList &arguments);
int eventsCommand(const QStringList &arguments);

/// Goes by the options --strict, --at and --protocol.
Result<std::unique_ptr<Replay>> replayRecording(const QCommandLineParser &parser, Recording recording,
                                                ReplayOptions options = {});
void applyProtocolOption(const QCommandLineParser &parser, Recording &recording);

} // namespace sightglass
