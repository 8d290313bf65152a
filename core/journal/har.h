#pragma once

#include "core/journal/recording.h"

namespace sightglass {

/// Whether `text` begins as a browser's HTTP Archive does.
bool isHar(std::string_view text);

/// The event streams in an HTTP Archive, each with its request, and without credentials. An archive does
/// not say when each event came, so the entries have no times.
Result<Recording> recordingOfHar(std::string_view text);

} // namespace sightglass
