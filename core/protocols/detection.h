#pragma once

#include "core/transformers/transformer.h"

// Telling what a file is that does not say.
namespace sightglass {

/// The protocol that first claims a frame of `entries`. An event stream that none claims is AG-UI, and a
/// JSON file is an error, which says what was seen and completes "Cannot read FILE: ...".
Result<const Protocol *> detectProtocol(const std::vector<Entry> &entries);

/// Whether they are a bare capture of JSON, as opposed to an event stream, a refusal or recorded requests.
bool isJsonFile(const std::vector<Entry> &entries);

/// Goes through the text frames of `entries` for as long as `visit` returns true.
void forEachFrame(const std::vector<Entry> &entries, const std::function<bool(const Frame &)> &visit);

} // namespace sightglass
