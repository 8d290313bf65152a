#pragma once

#include "core/json/json.h"
#include "core/json/string_map.h"

#include <deque>

namespace sightglass {

/// What the user has done to a surface and its row does not hold. It outlives the surface's widgets.
struct SurfaceState {
    struct Edit {
        std::string path;
        Json value;
        size_t number = 0; ///< The row has it once its count of edits has reached this.
    };

    std::deque<Edit> editsUnderWay;
    StringMap<Json> secrets; ///< By path. They are nowhere else.
    // By the key of the node.
    StringMap<Json> localValues; ///< The tab that is chosen, or the value of an input that is not bound.
    StringSet touched;
    StringSet filled; ///< Those that have shown their data, and are never skeletons again.
};

} // namespace sightglass
