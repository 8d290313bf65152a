#pragma once

#include <optional>
#include <string>
#include <string_view>

// Everything is formatted as en-US, so that a recording reads the same wherever it is opened.
namespace sightglass::a2ui {

/// Rounds halves of the decimal digits away from zero. Without `decimals` it keeps up to three.
std::string formatNumber(double value, std::optional<int> decimals, bool grouped);
std::string formatCurrency(double value, std::string_view currency, int decimals, bool grouped);
/// Prints an ISO 8601 date or time as it was written, by a TR35 pattern. Empty if it is neither.
std::string formatDate(std::string_view iso, std::string_view pattern);

} // namespace sightglass::a2ui
