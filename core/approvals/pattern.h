#pragma once

#include <optional>
#include <string>

namespace sightglass {

/// Searches `text` for a pattern in JavaScript's syntax. Gives nothing if PCRE cannot read the pattern,
/// or has not finished within `mostSteps`.
std::optional<bool> matchesPattern(const std::string &pattern, const std::string &text,
                                   int mostSteps = 10'000'000);

} // namespace sightglass
