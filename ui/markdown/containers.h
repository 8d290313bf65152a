#pragma once

#include "ui/markdown/block.h"
#include "ui/markdown/text_layout.h"
#include "ui/theme/icons.h"

namespace sightglass {

/// The space above `block`, which follows `previous`.
int gapBetween(const Block &previous, const Block &block);

/// The room that its lists and quotations take at the left of a block.
int indentOf(const Block &block);

/// Paints bars, bullets, numbers and check boxes for a block at y = 0 that has `gap` above it. Its first
/// line lies `drop` lower than usual.
void paintContainers(QPainter &painter, const Block &block, const TextLook &look, int gap, int height,
                     int drop);

/// The same as Markdown, to stand before the block's first line or before a later one.
QString containerPrefix(const Block &block, bool isFirstLine = true);

struct AlertLook {
    Icon icon;
    Color color;
};
AlertLook lookOfAlert(Container::Alert alert);

} // namespace sightglass
