#pragma once

#include "core/debugger/timeline.h"

#include <bitset>

namespace sightglass {

struct EventFilter {
    /// Part of a type's name, a whole id, or any text in the event. Deltas are searched joined.
    std::string text;
    std::bitset<familyCount> families = std::bitset<familyCount>().set();
    RowId row = 0; ///< Only the events of this row, if not 0.
    bool groupsDeltas = true;
};

/// One event, or deltas of one message or call that follow each other.
struct EventGroup {
    Position first = 0;
    Position last = 0;

    Position count() const { return last - first + 1; }
    bool operator==(const EventGroup &) const = default;
};

/// The events after `from` that pass the filter.
std::vector<EventGroup> filterEvents(const Timeline &timeline, const EventFilter &filter, Position from = 0);

/// Whether that event goes on with `group`, where deltas are grouped.
bool continuesGroup(const Timeline &timeline, const EventGroup &group, Position number);

} // namespace sightglass
