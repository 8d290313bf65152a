#pragma once

#include "core/json/string_map.h"
#include "core/transformers/observed_stream.h"

#include <map>

namespace sightglass::relay {

/// The messages between all who use one broker. Each is shown once, whether its echo or the answer to its
/// sending comes first.
class Room
{
public:
    explicit Room(ObservedStream &out)
        : m_out(out)
    {
    }

    /// A request to /api/send has left on this link.
    void send(int64_t link, const Json &body);
    void accept(int64_t link, const Json &answer);
    void refuse(int64_t link, const ResponseEnd &why);
    void hear(const Json &inbound);
    /// Takes any frame about a delivery. Returns a sentence if it has failed for good.
    std::string follow(const Json &frame);

    /// Whether a message is on its way to an agent, and no delivery reports it yet.
    bool expectsDelivery() const { return !m_undelivered.empty(); }
    void expectNothing() { m_undelivered.clear(); }
    void addAgent(const std::string &name) { m_agents.insert(name); }

private:
    enum class Stage { Failed, Queued, HandedOver, Delivered };
    struct Message {
        bool isShown = false;
        std::map<std::string, Stage> stages; ///< By recipient.
    };
    struct Sending {
        Json body;
        bool isEchoed = false;
    };

    void show(const std::string &id, const std::string &from, const std::string &to, const std::string &text,
              bool isOurs);
    void showStage(const std::string &id, const Message &message);
    void settle(int64_t link, extension::OutgoingState state);

    ObservedStream &m_out;
    StringMap<Message> m_messages;
    std::map<int64_t, Sending> m_sendings;
    StringSet m_agents;
    std::string m_undelivered;
};

} // namespace sightglass::relay
