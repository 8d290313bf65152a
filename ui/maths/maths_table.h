#pragma once

#include "ui/maths/maths_font.h"
#include "ui/maths/maths_node.h"

namespace sightglass {

/// Arranges the typeset `cells` of a Table, which has one list for each of its children.
MathsBox arrangeTable(const MathsNode &table, const std::vector<std::vector<MathsBox>> &cells,
                      const MathsFont &font);

} // namespace sightglass
