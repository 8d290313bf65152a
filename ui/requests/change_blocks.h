#pragma once

#include "ui/requests/call_blocks.h"

namespace sightglass {

// The changes to files that an agent reports beside a call. `changes` is an array of extension::FileChange.

/// A diff for each, under its path.
std::vector<Block> changeBlocks(const Json &changes, Room room);
/// As "+3 −1"; empty if there are no changes.
QString tallyOf(const Json &changes);
/// Without the paths, texts and patches that the diffs show already. Absent if nothing else is left.
Json argumentsBeside(const Json &changes, std::string_view tool, const Json &arguments);

} // namespace sightglass
