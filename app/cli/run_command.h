#pragma once

#include "app/cli/run_options.h"

#include <QStringList>

namespace sightglass {

/// `sightglass-cli run`, given the arguments after that word. Runs the event loop, and returns the
/// exit code.
int runCommand(const QStringList &arguments);

class RunSession;

/// Runs the event loop until the conversation is over.
Result<std::unique_ptr<RunSession>> converse(RunOptions options);

} // namespace sightglass
