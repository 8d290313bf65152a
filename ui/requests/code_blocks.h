#pragma once

#include "ui/markdown/block.h"

namespace sightglass {

// The blocks for one text or one change. Their labels, and how much of them shows, are the caller's to set.

/// A line break at the very end begins no line.
std::vector<std::string_view> splitLines(std::string_view text);

/// With its lines numbered. In the shell's language each command begins a row, with its name in bold.
Block textBlock(std::string_view text, const QString &language);

enum class Unchanged { Folded, Shown };
/// A removed line has the number that it had, and any other the one that it gets.
enum class Numbers { Hidden, Shown };

Block diffBlock(std::string_view before, std::string_view after, Unchanged unchanged,
                Numbers numbers = Numbers::Hidden);
/// Every line is added.
Block newFileBlock(std::string_view content);

/// Whether it is a unified diff, or a patch of the `*** Begin Patch` kind.
bool isPatch(std::string_view text);
/// One for each file, which is its label.
std::vector<Block> patchBlocks(std::string_view patch, Unchanged unchanged);

} // namespace sightglass
