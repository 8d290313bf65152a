#pragma once

#include "core/replay/replay.h"

namespace sightglass {

/// Prints the final text since the user last wrote or answered. If a run ended well with none, standard error
/// says why.
void printFinalAnswer(const Replay &replay);

} // namespace sightglass
