#pragma once

#include "core/json/json.h"

namespace sightglass {

/// A value that was taken out of a text, which now has `null` in its place.
struct Splice {
    size_t offset = 0;
    Json value;
    int depth = 0; ///< The value's.
};

/// As Json::parseOrAbsent(), but with each value back in its place. They must be in the order of the text.
Json parseSpliced(std::string_view text, std::span<const Splice> splices);

} // namespace sightglass
