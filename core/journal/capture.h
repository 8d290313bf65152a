#pragma once

#include "core/journal/entry.h"

namespace sightglass {

/// Undoes what editors and shells do to a text file: a byte order mark, and UTF-16.
std::string withoutEncodingMarks(std::string bytes);

/// The entries of one response whose body is `bytes`: SSE, JSON or protobuf, perhaps below the
/// status line and headers that `curl -i` saves.
Result<std::vector<Entry>> entriesOfCapture(std::string_view bytes);

} // namespace sightglass
