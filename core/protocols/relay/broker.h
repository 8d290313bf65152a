#pragma once

#include "core/protocols/relay/room.h"
#include "core/protocols/relay/screens.h"
#include "core/reducers/agent_activity.h"

#include <set>

namespace sightglass::relay {

/// Whether frames of this kind are used, or are known to hold nothing for the conversation.
bool isKnownKind(const Json &kind);

/// What a broker's frames say of its agents. A run lasts for as long as any of them has work in flight.
class Broker
{
public:
    explicit Broker(ObservedStream &out)
        : m_out(out)
    {
    }

    Room &room() { return m_room; }
    Screens &screens() { return m_screens; }
    const Json &lastNumberedFrame() const { return m_lastNumberedFrame; }

    void takeFrame(const Json &frame);
    /// The `agents` of /api/spawned.
    void takeAgents(const Json &agents);
    void restart();
    /// Ends the run if nothing is in flight.
    void settle();

private:
    void followWork(const Json &frame);
    void followAgent(const Json &frame);
    void noteGap(const Json &gap);
    void changeWork(const std::string &agent, extension::Work change, const Json &cause,
                    const std::string &key = {});
    void arrive(const std::string &agent, const Json &channels = {});
    void leave(const std::string &agent, std::string_view condition);
    void fail(const std::string &sentence);

    ObservedStream &m_out;
    Room m_room{m_out};
    Screens m_screens{m_out};
    AgentActivity m_activity;
    std::set<std::string> m_present;
    Json m_lastNumberedFrame;
    std::string m_failure; ///< The first of this run.
};

} // namespace sightglass::relay
