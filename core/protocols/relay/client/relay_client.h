#pragma once

#include "core/clients/attached_client.h"
#include "core/json/string_map.h"
#include "core/protocols/relay/client/broker_address.h"

namespace sightglass {

/// Attaches to an Agent Relay broker: lists its agents, follows its socket from the last frame that was
/// heard, and asks for a terminal's screen whenever output of it was missed.
class RelayClient : public AttachedClient
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;

private:
    void resumeAt(const Json &bookmark) override { m_lastFrame = bookmark; }
    void openLinks() override;

    void listAgents(const std::function<void(const Reply &)> &then);
    void checkForRestart();
    void openSocket();
    void takeFrame(const Json &frame);
    void followOutput(const Json &frame);
    void askForScreen(const std::string &agent);
    void refreshAgentsSoon();
    int64_t cursor() const { return m_lastFrame["seq"].toInteger().value_or(0); }

    relay::BrokerAddress m_broker;
    Json m_lastFrame; ///< The last that had a number.
    std::vector<std::string> m_agents;
    StringMap<int64_t> m_outputOffsets; ///< Of the agents whose screens are known or asked for.
    bool m_refreshIsComing = false;
};

} // namespace sightglass
