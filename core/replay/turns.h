#pragma once

#include "core/transcript/row_list.h"

namespace sightglass {

/// The `turns` of the JSON result.
Json turnsOf(const RowList &rows);
/// The result's `preview`; null if there is no such row.
Json previewOf(const RowList &rows, RowId preview);

/// The rows as lines for a terminal.
std::string plainTextOf(const RowList &rows);

/// `text` without the control characters by which it could command a terminal.
std::string harmlessInTerminal(std::string_view text);

} // namespace sightglass
