#pragma once

#include "core/json/json.h"

// JSON Pointer (RFC 6901).
namespace sightglass {

/// The keys and indexes that lead to a value.
using JsonPath = std::vector<std::string>;

bool isJsonPointer(std::string_view text);
/// Takes any text: what stands before the first slash is a step too, and a stray tilde is itself.
JsonPath splitPointer(std::string_view pointer);
std::string pointerOf(const JsonPath &path);

/// Nothing unless the step is all digits.
std::optional<size_t> indexIn(std::string_view step);
// These two give an absent value if there is nothing there.
const Json &childOf(const Json &container, std::string_view step);
const Json &valueAt(const Json &document, const JsonPath &path);

} // namespace sightglass
