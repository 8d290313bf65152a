#pragma once

#include "core/compare/comparison.h"
#include "core/regression/rerun.h"

namespace sightglass {

/// As compare(), but without what differs only because a script was held again, or because it ended early.
Comparison compareRerun(const Script &script, const RerunResult &result, Side recorded, Side rerun,
                        Ignored ignored);

} // namespace sightglass
