#pragma once

#include "core/transcript/row.h"

#include <span>

namespace sightglass {

/// Raise it whenever the encoding changes. Rows of another format are ignored, and replayed afresh.
inline constexpr int rowFormat = 3;

/// Large attachments are left out; they appear once the journal has been replayed.
std::string encodeRows(std::span<const Row> rows);
std::optional<std::vector<Row>> decodeRows(std::string_view bytes);

} // namespace sightglass
