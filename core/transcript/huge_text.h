#pragma once

#include "core/transcript/row.h"

#include <vector>

// A text that would take too long to lay out or search in one go is dealt with a part at a time.
namespace sightglass {

/// Of arguments, results and other data.
inline constexpr size_t longestWholeData = 256 * 1024;
/// Of what is said or thought, which is worth more trouble.
inline constexpr size_t longestWholeMessage = 2 * 1024 * 1024;

bool hasHugeText(const Row &row);
/// The row's own text if that is huge, and then its result if that is.
std::vector<PagedText> hugeTextsOf(const Row &row);

size_t partCountOf(const PagedText &text);
/// Counted from 0, and empty past the last. Parts end with a line where they can, and else with a word or
/// a character.
PagedText partOf(const PagedText &text, size_t number);

} // namespace sightglass
