#pragma once

#include <string>

namespace sightglass {

/// An agent has got work in flight, or has none left.
struct ActivityChange {
    std::string name; ///< Empty for the agent that the thread is about.
    bool active = false;
    int pendingDeliveries = 0;
    std::string reason; ///< The kind of event that caused it.
    std::string eventId; ///< Empty if that has none.
    bool operator==(const ActivityChange &) const = default;
};

} // namespace sightglass
