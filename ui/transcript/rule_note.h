#pragma once

#include <string>
#include <vector>

namespace sightglass {

/// What rules have to do with the request on a card.
struct RuleNote {
    enum class Kind { None, Denied, Decided, Overruled };

    Kind kind = Kind::None;
    std::vector<std::string> rules; ///< Their descriptions.
    bool operator==(const RuleNote &) const = default;
};

} // namespace sightglass
