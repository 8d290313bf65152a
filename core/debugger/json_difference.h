#pragma once

#include "core/json/json.h"

namespace sightglass {

/// The keys and indexes that lead to a value.
using JsonPath = std::vector<std::string>;

/// Absent if there is nothing there.
const Json &valueAt(const Json &document, const JsonPath &path);
/// As RFC 6901 writes it.
std::string pointerOf(const JsonPath &path);

struct JsonChange {
    JsonPath path;
    Json before; ///< Absent if the value was added.
    Json after; ///< Absent if it was removed.
};

/// The smallest values that differ, up to `most` of them. What the two still share is not looked into.
std::vector<JsonChange> differenceOf(const Json &before, const Json &after, size_t most);

} // namespace sightglass
