#pragma once

#include <QStringList>

namespace sightglass {

/// `sightglass-cli run`, given the arguments after that word. Runs the event loop, and returns the
/// exit code.
int runCommand(const QStringList &arguments);

} // namespace sightglass
