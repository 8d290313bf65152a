#pragma once

#include <span>
#include <string_view>

namespace sightglass::fuzz {

/// Gives any bytes to one parser, and throws std::logic_error if what comes out breaks one of its promises.
struct Target {
    std::string_view name; ///< Also that of its folder in tests/data/fuzz.
    void (*run)(std::string_view input);
};

std::span<const Target> targets();

} // namespace sightglass::fuzz
