#pragma once

#include "core/debugger/timeline.h"

namespace sightglass {

/// The spans, checkpoints and problems in the Trace Event Format, which Perfetto opens. Needs times.
Result<Json> chromeTraceOf(const Timeline &timeline);

} // namespace sightglass
