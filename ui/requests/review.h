#pragma once

#include <string>

namespace sightglass {

/// A card of the chat asks for its request to be opened in Approvals, with all of it shown.
struct Review {
    std::string questionId;
    bool startsEditing = false;
};

} // namespace sightglass
