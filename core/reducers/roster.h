#pragma once

#include "core/events/observed_events.h"
#include "core/reducers/known_agent.h"
#include "core/reducers/link_status.h"
#include "core/reducers/terminal.h"

#include <map>

namespace sightglass {

/// Who is there at a source that Sightglass stays attached to, and whether it still hears from them.
class Roster
{
public:
    void apply(const Event &event);

    const LinkStatus &link() const { return m_link; }
    /// By name.
    std::vector<KnownAgent> agents() const;
    /// The agents that take messages, and then their channels.
    std::vector<std::string> recipients() const;

private:
    struct Agent {
        std::string condition;
        Json channels;
        std::unique_ptr<Terminal> terminal;
    };

    void write(const extension::TerminalOutput &output);

    LinkStatus m_link;
    std::map<std::string, Agent> m_agents;
};

} // namespace sightglass
