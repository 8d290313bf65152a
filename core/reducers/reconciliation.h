#pragma once

#include "core/events/event.h"
#include "core/reducers/message_list.h"

#include <vector>

namespace sightglass {

/// What a list of whole messages did to the history.
struct Reconciliation {
    struct Listed {
        enum class Change { None, Added, Replaced };
        const Json *message = nullptr; ///< Lies in the event, or in the history.
        Change change = Change::None;
        Json before;
    };

    std::vector<Listed> listed; ///< In the order of the list.
    std::vector<Json> dropped;
    std::vector<std::string> repeatedIds;
};

/// Makes `messages` the history. Held messages keep their places, new ones go last, and activities
/// and reasoning are kept if the list does not speak of them. With Mark::InOrder in the
/// metadata, a new one goes in front of the next that is held. `serial` must differ each time.
Reconciliation reconcile(MessageList &history, const Json &messages, const Json &metadata, size_t serial);

/// Appends those of `messages` that are new, and leaves the rest alone.
Reconciliation appendNew(MessageList &history, const Json &messages);

} // namespace sightglass
