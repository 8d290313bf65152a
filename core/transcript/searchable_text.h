#pragma once

#include "core/transcript/row.h"

namespace sightglass {

/// All of a row that a person might look for, in the order that it is shown. Of each of its
/// hugeTextsOf() it takes only the first `hugeBytes`.
std::string searchableText(const Row &row, size_t hugeBytes);

} // namespace sightglass
