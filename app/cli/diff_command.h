#pragma once

#include <QStringList>

namespace sightglass {

/// `sightglass-cli diff`, given the arguments after that word. Returns the exit code.
int diffCommand(const QStringList &arguments);

} // namespace sightglass
