#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace sightglass {

/// A place in each of two sequences.
struct CommonItem {
    size_t left = 0;
    size_t right = 0;
    bool operator==(const CommonItem &) const = default;
};

/// The items that two sequences have in common, in order. There are as many as can be, unless the parts that
/// differ both have more than about 16,000 items. The time does not depend on how much differs.
std::vector<CommonItem> commonSubsequence(std::span<const std::string_view> left,
                                          std::span<const std::string_view> right);

} // namespace sightglass
