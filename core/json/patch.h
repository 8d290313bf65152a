#pragma once

#include "core/json/json.h"

namespace sightglass {

/// Whether `text` is a JSON Pointer (RFC 6901).
bool isJsonPointer(std::string_view text);

/// Applies a JSON Patch (RFC 6902) in place. If any operation fails, `document` is left as it was,
/// the order of its keys included. The cost is that of the patch, not of the document.
Result<> applyPatch(Json &document, const Json &operations);

} // namespace sightglass
