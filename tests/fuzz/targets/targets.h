#pragma once

#include <span>
#include <string_view>

namespace sightglass {
struct Protocol;
}

namespace sightglass::fuzz {

/// In the input of `markdown`, the line with this may be repeated until its block counts as long.
inline constexpr char longLineMark = '\v';

/// Gives any bytes to one parser, and throws std::logic_error if what comes out breaks one of its promises.
struct Target {
    std::string_view name; ///< Also that of its folder in tests/data/fuzz.
    void (*run)(std::string_view input);
    const Protocol *protocol = nullptr; ///< If the input is a recording of one.
};

std::span<const Target> targets();

} // namespace sightglass::fuzz
