#pragma once

#include "core/replay/replay.h"

#include <QStringList>

class QCommandLineParser;

// The commands that read a file. Each takes the arguments after its name, and returns the exit code.
namespace sightglass {

int replayCommand(const QStringList &arguments);
int eventsCommand(const QStringList &arguments);

struct ReplayedFile {
    std::unique_ptr<Replay> replay;
    std::vector<std::string> warnings;
};

/// Goes by the options --strict, --at and --protocol.
Result<ReplayedFile> replayFile(const QCommandLineParser &parser, const QString &path,
                                ReplayOptions options = {});

} // namespace sightglass
