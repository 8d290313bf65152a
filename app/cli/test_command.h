#pragma once

#include <QStringList>

namespace sightglass {

/// `sightglass-cli test`, given the arguments after that word. Runs the event loop, and returns the exit
/// code.
int testCommand(const QStringList &arguments);

} // namespace sightglass
