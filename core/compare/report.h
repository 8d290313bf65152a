#pragma once

#include "core/compare/comparison.h"

namespace sightglass {

enum class Listing { Differences, Everything };

/// For a terminal. Words that only the left has stand in `[-…-]`, and those of the right in `{+…+}`.
std::string reportOf(const Comparison &comparison, Listing listing);
std::string reportOf(const Comparison::Pair &pair);
/// As docs/compare.md describes it.
Json toJson(const Comparison &comparison);

/// "duration", "input tokens".
std::string_view nameOf(Comparison::Measure::Kind kind);

} // namespace sightglass
