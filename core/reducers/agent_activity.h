#pragma once

#include "core/events/observed_events.h"
#include "core/json/string_map.h"
#include "core/reducers/activity_change.h"
#include "core/reducers/run.h"

#include <list>

namespace sightglass {

/// Which agents have work in flight. An agent is active while a delivery to it is open; a run that was
/// asked for is one delivery, and so is each invocation of a subagent.
class AgentActivity
{
public:
    AgentActivity() = default;
    AgentActivity(const AgentActivity &) = delete;
    AgentActivity &operator=(const AgentActivity &) = delete;

    void apply(const Event &event, const Run &run);
    void apply(const extension::Activity &work);

    /// Every flip, in order.
    const std::vector<ActivityChange> &changes() const { return m_changes; }
    /// In the order in which they became so.
    const std::list<std::string> &activeAgents() const { return m_active; }
    /// False for an agent of which nothing is known.
    bool isIdle(std::string_view name) const;

private:
    struct OpenDelivery {
        std::string key;
        std::string eventId;
    };
    struct Agent {
        std::list<OpenDelivery> open; ///< Oldest first.
        StringMap<std::list<OpenDelivery>::iterator> openByKey;
        std::list<std::string>::iterator placeAmongActive;
        StringSet closed;
        bool isKnown = true;

        void begin(const OpenDelivery &delivery);
        void drop(const OpenDelivery &delivery);
        void clear();
    };

    void followRun(const Event &event);

    StringMap<Agent> m_agents;
    StringMap<std::string> m_subagentNames; ///< By invocation.
    std::list<std::string> m_active;
    std::vector<ActivityChange> m_changes;
};

} // namespace sightglass
