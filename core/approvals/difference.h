#pragma once

#include "core/json/json.h"

namespace sightglass {

/// One value that an edit has changed. It was added if `before` is absent, and removed if `after` is.
struct EditedValue {
    std::string path; ///< As in "items[2].price"; empty for the whole.
    Json before;
    Json after;
};

std::vector<EditedValue> editsBetween(const Json &before, const Json &after);

} // namespace sightglass
