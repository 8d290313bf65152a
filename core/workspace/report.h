#pragma once

#include "core/replay/summary.h"
#include "core/transcript/change_set.h"

namespace sightglass {

/// What a thread's worker hands to the GUI thread for one frame.
struct Report {
    ChangeSet changes;
    Summary summary;
    /// Costs a pass over the messages, so it comes only when a live thread could be continued.
    std::optional<History> history;
    std::string fileTitle;
    bool isLoading = false;
};

} // namespace sightglass
