#pragma once

#include "core/journal/recording.h"

#include <functional>

class QObject;

namespace sightglass {

class ThreadSession;

/// Is given the journal as it stands, and the number of the run that the chat shows.
using JournalUser = std::function<void(const Recording &recording, size_t shownRun)>;

/// Calls `use` once the thread has loaded, unless it or `context` is gone by then.
void readOnceLoaded(ThreadSession &thread, QObject *context, const JournalUser &use);

} // namespace sightglass
