#pragma once

#include "core/clients/command.h"

namespace sightglass {

/// `sightglass-cli tap --command`. Ends this process as the command ends, and returns only if it cannot
/// start.
int tapProgram(const Command &command, const QString &recordPath);

} // namespace sightglass
