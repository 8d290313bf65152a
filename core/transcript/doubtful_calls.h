#pragma once

#include "core/transcript/row.h"

namespace sightglass {

/// Whether a call that the questions may be about came incomplete, has a key twice, or had to be repaired.
bool hasDoubtfulCall(const std::vector<Question> &questions, const std::vector<Row> &rows);

} // namespace sightglass
