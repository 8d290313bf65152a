#pragma once

#include <string>

namespace sightglass {

/// What the agent is told.
inline constexpr const char *reasonOfDenial = "A rule does not allow this call.";

/// A part of a waiting question that a rule denies.
struct Denial {
    std::string questionId;
    size_t part = 0;
    std::string rule; ///< Its description.
    bool operator==(const Denial &) const = default;
};

/// Why an answer against it is refused.
inline std::string refusalFor(const Denial &denial)
{
    return "The rule “" + denial.rule + "” denies this call. It goes ahead only if you overrule that rule.";
}

} // namespace sightglass
