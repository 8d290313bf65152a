#pragma once

#include "core/journal/recording.h"
#include "core/transcript/row.h"

#include <vector>

namespace sightglass {

/// The rows that a capture's replay will end with, read from its end alone; none unless its protocol can tell
/// which those are. Their ids are not those of any replay.
std::vector<Row> lastRowsOf(const Recording &capture, std::string_view protocol);

} // namespace sightglass
