#pragma once

#include "core/protocols/protocol.h"

namespace sightglass {

/// The same entries at the same times, with everything replaced that the protocol does not need. It replays
/// to the same rows and problems.
std::vector<Entry> maskedJournal(const Protocol &protocol, const std::vector<Entry> &journal);

} // namespace sightglass
