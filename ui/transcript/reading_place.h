#pragma once

#include "core/transcript/row.h"
#include "ui/markdown/interaction.h"

namespace sightglass {

/// A scroll position that holds at any width: the top of the view lies `offset` pixels below a line.
struct ReadingPlace {
    RowId row = 0;
    TextPosition line;
    int offset = 0;
};

} // namespace sightglass
