#pragma once

#include <cstddef>

// A surface is a model's output, and a few lines of it can describe more than any machine could draw.
namespace sightglass::a2ui::limits {

inline constexpr int depth = 32; ///< Of components, of calls, and of the segments of a path.
inline constexpr size_t widgets = 2'000; ///< Counting each row of a template.
inline constexpr size_t arrayIndex = 10'000;
/// For one pass over a whole surface: the values that are worked out, and the bytes of their text.
inline constexpr size_t evaluations = 200'000;
inline constexpr size_t textBytes = 4 * 1024 * 1024;
/// PCRE's steps for one match. They stand in for time, since a replay reads no clock.
inline constexpr int patternSteps = 100'000;
inline constexpr size_t patternTextBytes = 16 * 1024;
inline constexpr size_t matches = 500; ///< In one pass.

} // namespace sightglass::a2ui::limits
