#pragma once

#include "core/journal/entry.h"

#include <functional>

namespace sightglass {

/// A thread's journal, as its worker holds it.
struct JournalView {
    std::string_view protocol;
    /// Null while there is no journal. Otherwise it stays at this address and only grows.
    const std::vector<Entry> *entries = nullptr;
    bool isLoading = false;
    bool isOver = false; ///< It is a file, and all of it has been read.
};

/// Runs on the thread's worker. What it returns is then called on the GUI thread, unless the thread has
/// closed.
using JournalJob = std::function<std::function<void()>(const JournalView &)>;

} // namespace sightglass
