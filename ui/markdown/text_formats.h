#pragma once

#include "ui/markdown/block.h"
#include "ui/markdown/highlighter.h"

#include <QTextLayout>

namespace sightglass {

using TextFormats = QList<QTextLayout::FormatRange>;

/// The formats for the spans and emoji of a text that is set in `font`.
TextFormats formatsOf(const Text &text, const QFont &font);
TextFormats formatsOf(const HighlightedLine &line);

/// The room on either side of inline code, inside its background.
int inlineCodePadding();

} // namespace sightglass
