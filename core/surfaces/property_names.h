#pragma once

#include "core/json/json.h"

namespace sightglass::a2ui {

/// A property that was given under another name than version 0.9 has for it.
struct Renaming {
    std::string_view given;
    std::string_view proper;
    std::string_view type; ///< Of the component; empty for any.
    bool isOfVersion08 = true; ///< Otherwise no version has the name.
};

/// Gives a flat component the names of version 0.9, and returns those that it had instead. Components of
/// later versions need it too, since widely used prompts teach models the names of 0.8 for them.
std::vector<Renaming> renameProperties(Json &component);

} // namespace sightglass::a2ui
