#pragma once

#include "core/protocols/langgraph/saved_history.h"

namespace sightglass::langgraph {

/// One thing that a saved run did.
struct Moment {
    int64_t at = 0;
    const SavedCheckpoint *source = nullptr; ///< What tells of it.
    /// A task's start or result, as a stream's `tasks` has them. Absent for the saving of `source`.
    Json task;
    std::vector<Json> messages; ///< Those that the task has added.
};

/// What the run and its subgraphs did, in the order of time. `laterTries`: see laterTriesOf().
std::vector<Moment> momentsOf(const SavedRun &run, std::span<const SavedRun> laterTries,
                              const SavedHistory &history);

/// The messages of the values `after` that are not in those `before`, each plain and with an id.
std::vector<Json> messagesAdded(const Json &before, const Json &after);

} // namespace sightglass::langgraph
