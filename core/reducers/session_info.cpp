#include "core/reducers/session_info.h"

#include "core/events/session_events.h"

namespace sightglass {

void SessionInfo::apply(const Event &event)
{
    if (const auto offered = extension::read<extension::Settings>(event))
        settings = offered->settings;
    else if (const auto listed = extension::read<extension::Commands>(event))
        commands = listed->commands;
    else if (extension::is<extension::Accepts>(event))
        accepts = event["value"];
    else if (extension::is<extension::ContextUse>(event))
        contextUse = event["value"];
}

} // namespace sightglass
