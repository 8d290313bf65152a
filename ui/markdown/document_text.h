#pragma once

#include "ui/markdown/interaction.h"

namespace sightglass {

class Document;

/// What a selection puts on the clipboard: lists keep their markers, and tabs divide a table's cells.
QString textIn(const Document &document, const TextRange &range);

TextRange wordAt(const Document &document, TextPosition position);
/// The whole paragraph line, line of code or cell.
TextRange lineAt(const Document &document, TextPosition position);

} // namespace sightglass
