#pragma once

#include <QStringList>

namespace sightglass {

/// `sightglass-cli tap`, given the arguments after that word. Returns only if it cannot start.
int tapCommand(const QStringList &arguments);

} // namespace sightglass
