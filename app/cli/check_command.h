#pragma once

#include <QStringList>

namespace sightglass {

/// Takes the arguments after the command's name, and returns the exit code.
int checkCommand(const QStringList &arguments);

} // namespace sightglass
