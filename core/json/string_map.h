#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace sightglass {

struct StringHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

/// Containers that can be searched with a string_view, without building a key.
template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

/// The value under `key`, or null.
template <typename Map>
auto *lookUp(Map &map, std::string_view key)
{
    // What is open at one time is seldom more than this, and is compared sooner than a key is hashed.
    constexpr size_t largestScanned = 4;
    const auto found =
        map.size() > largestScanned
            ? map.find(key)
            : std::ranges::find(map, key, [](const auto &each) -> std::string_view { return each.first; });
    return found == map.end() ? nullptr : &found->second;
}

} // namespace sightglass
