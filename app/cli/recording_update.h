#pragma once

#include "core/journal/recording.h"

namespace sightglass {

/// Fails for standard input and for another tool's file, which a recording must not take the place of.
Result<> checkReplaceable(const std::string &file);

/// Writes a recording, or for several conversations a tap's. The file is replaced whole or not at all.
Result<> writeConversations(const std::string &file, const std::vector<Recording> &conversations);

} // namespace sightglass
