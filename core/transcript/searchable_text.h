#pragma once

#include "core/transcript/row.h"

namespace sightglass {

/// All of a row that a person might look for, in the order that it is shown.
std::string searchableText(const Row &row);

} // namespace sightglass
