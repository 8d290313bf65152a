#pragma once

#include "ui/maths/maths_box.h"
#include "ui/maths/maths_node.h"

namespace sightglass {

/// Sets a formula to go with text in `font`, as pieces between which a line may break. There are none if the
/// system has no maths font.
std::vector<MathsBox> typeset(const MathsNode &formula, const QFont &font);

} // namespace sightglass
