#pragma once

#include <string>
#include <vector>

namespace sightglass {

/// A passage of two texts. Where they agree, both members hold the same words.
struct Passage {
    std::string left;
    std::string right;
    bool differs = false;
    bool operator==(const Passage &) const = default;
};

/// Joining the passages of either side gives its text again.
std::vector<Passage> wordDifference(std::string_view left, std::string_view right);

/// Cuts the middle out of each long passage that agrees, and leaves " … " in its place.
std::vector<Passage> withLittleContext(std::vector<Passage> passages);

} // namespace sightglass
