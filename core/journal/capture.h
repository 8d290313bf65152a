#pragma once

#include "core/journal/entry.h"

namespace sightglass {

/// Small enough for a long file to appear bit by bit.
inline constexpr size_t bytesPerEntry = size_t{64} << 10;

/// Undoes what editors and shells do to a text file: a byte order mark, UTF-16 and UTF-32.
std::string asUtf8(std::string bytes);
/// Leaves out what people put around a file's content: comments above it, and a Markdown fence.
std::string_view withoutWrapping(std::string_view text);

/// The entries of one response whose body is `bytes`: SSE, JSON or protobuf, perhaps below the
/// status line and headers that `curl -i` saves.
Result<std::vector<Entry>> entriesOfCapture(std::string_view bytes);

} // namespace sightglass
