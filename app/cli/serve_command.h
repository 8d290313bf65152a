#pragma once

#include <QStringList>

namespace sightglass {

/// `sightglass-cli serve`, given the arguments after that word. Returns only if it cannot start.
int serveCommand(const QStringList &arguments);

} // namespace sightglass
