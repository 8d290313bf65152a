#pragma once

#include "core/journal/entry.h"
#include "core/reducers/activity_change.h"
#include "core/transcript/change_set.h"
#include "core/transcript/summary.h"

namespace sightglass {

/// How the replay of a stored journal ended.
struct Restoration {
    int64_t lastLink = 0;
    Json bookmark;
    std::vector<Entry> closingEntries; ///< They end what a crash left open, and are not stored yet.
    Result<> outcome;
};

/// What a thread's worker hands to the GUI thread for one frame.
struct Report {
    ChangeSet changes;
    Summary summary;
    /// Since the last report. Of a stored journal, only those that still hold.
    std::vector<ActivityChange> activity;
    /// Costs a pass over the messages, so it comes only when a live thread could be continued.
    std::optional<History> history;
    std::string fileTitle;
    size_t conversationCount = 0; ///< Of the file. It comes once.
    bool isFollowing = false; ///< Its file is still being written.
    bool isLoading = false;
    double loadedShare = 0; ///< Of a file that is loading, from 0 to 1.
    /// Comes once, with every row as one insertion. The reports before it are empty.
    std::optional<Restoration> restoration;
};

} // namespace sightglass
