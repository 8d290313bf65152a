#pragma once

#include "core/json/json.h"

namespace sightglass {

/// How far patches may grow a document, by Json::weight(). A few `copy` operations can double it each time.
inline constexpr size_t maxPatchedWeight = size_t{64} << 20;
/// Leaves room for the requests and rows that carry the document, which must be parsed again.
inline constexpr int maxPatchedDepth = Json::maxDepth - 12;

struct PatchFailure {
    std::string message;
    bool isPastLimit = false; ///< The patch is valid, but its result would be too large or too deep.
};

/// Applies a JSON Patch (RFC 6902) in place. If any operation fails, `document` is left as it was,
/// the order of its keys included. The cost is that of the patch, not of the document.
/// `weightBeside` is that of other documents that share the limit with this one.
[[nodiscard]] std::optional<PatchFailure> applyPatch(Json &document, const Json &operations,
                                                     size_t weightBeside = 0);

} // namespace sightglass
