#pragma once

#include "ui/maths/maths_node.h"

namespace sightglass {

/// Reads a formula with its delimiters, into a Row. Gives nothing if any of it is unknown or malformed, or if
/// it is too long or too deep. One that `isGrowing` is read as if all that is open closed at its end.
std::optional<MathsNode> parseTex(QStringView source, bool isGrowing = false);

} // namespace sightglass
