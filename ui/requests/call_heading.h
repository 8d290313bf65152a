#pragma once

#include "core/events/call_facts.h"
#include "ui/theme/icons.h"

namespace sightglass {

/// A call in a few words, as in "Edit src/main.cpp +3 −1".
struct CallHeading {
    Icon icon = Icon::Wrench;
    QString verb; ///< The tool's name, unless the agent has said what kind of call it is.
    QString subject; ///< Empty unless the agent has given a place or a title.
    QString tally; ///< See tallyOf().
    bool verbIsName = true;

    QString text() const;
};

CallHeading headingOf(std::string_view tool, const CallFacts &facts);

/// An extension::CallPlace as "src/main.cpp:12".
std::string placeText(const Json &place);

} // namespace sightglass
