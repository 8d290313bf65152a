#pragma once

#include "ui/markdown/interaction.h"
#include "ui/theme/icons.h"

#include <vector>

namespace sightglass {

class Outline;

/// Something that can be done with the turn that a row lies in.
struct TurnCommand {
    Hotspot::Action action = Hotspot::Action::None;
    Icon icon = Icon::Retry;
    QString text;
    bool enabled = true;
};

/// Those that make another attempt: Edit for the user's rows, Regenerate for the agent's.
std::vector<TurnCommand> rerunCommandsOf(const Outline &outline, int index);

/// The previous and the next attempt, for the row that counts them.
std::vector<TurnCommand> attemptCommandsOf(const Outline &outline, int index);

} // namespace sightglass
