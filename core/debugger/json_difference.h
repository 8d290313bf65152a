#pragma once

#include "core/json/pointer.h"

namespace sightglass {

struct JsonChange {
    JsonPath path;
    Json before; ///< Absent if the value was added.
    Json after; ///< Absent if it was removed.
};

/// The smallest values that differ, up to `most` of them. What the two still share is not looked into.
std::vector<JsonChange> differenceOf(const Json &before, const Json &after, size_t most);

} // namespace sightglass
