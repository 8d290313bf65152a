#pragma once

#include "core/transcript/row_writer.h"

namespace sightglass {

/// A row for each file that the calls of a run have changed, in the order of their first changes.
std::vector<Row> changedFilesOf(const RowWriter &writer, size_t run);

} // namespace sightglass
