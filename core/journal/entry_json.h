#pragma once

#include "core/journal/entry.h"

namespace sightglass {

/// An entry as a line of a recording holds it.
Json toJson(const Entry &entry);
Result<Entry> entryFromJson(const Json &json);

} // namespace sightglass
