#pragma once

#include "core/clients/command.h"

class QCommandLineParser;

namespace sightglass {

/// `--command`, `--cwd` and `--env`.
void declareCommandOptions(QCommandLineParser &parser);
/// Nothing if there is no `--command`.
Result<std::optional<Command>> readCommand(const QCommandLineParser &parser);

} // namespace sightglass
