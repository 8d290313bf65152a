#pragma once

#include "core/journal/journal_source.h"

#include <functional>

namespace sightglass {

/// A thread's journal, as its worker sees it.
struct JournalView {
    std::string protocol;
    /// Null while there is none, or it is being restored. Otherwise it stays the same, and only grows.
    SharedJournal journal;
    bool isLoading = false;
    bool isComplete = false; ///< It is a file that will not grow.
    SharedJournal replayed = journalInMemory({}); ///< As much as the thread has taken in. It does not grow.
};

/// Runs on the thread's worker. What it returns is then called on the GUI thread, unless the thread has
/// closed.
using JournalJob = std::function<std::function<void()>(const JournalView &)>;

} // namespace sightglass
