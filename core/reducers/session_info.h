#pragma once

#include "core/json/json.h"

namespace sightglass {

struct Event;

/// The last that an agent has said in each of core/events/session_events.h. Absent until then.
struct SessionInfo {
    Json settings; ///< An array of extension::Setting.
    Json commands; ///< An array of extension::SlashCommand.
    Json accepts; ///< An extension::Accepts.
    Json contextUse; ///< An extension::ContextUse.

    /// Takes any event.
    void apply(const Event &event);
};

} // namespace sightglass
