#include "core/protocols/a2a/client/discovery.h"

#include "core/protocols/a2a/client/agent_card.h"

namespace sightglass::a2a {
namespace {

Fetch probesOf(const ServerQuery &query)
{
    return std::bind_front(&ServerQuery::probe, query);
}

void recogniseServer(const ServerQuery &query,
                     const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    findCard(query.connection.url, probesOf(query),
             [handle](const std::optional<AgentCard> &card, const Reply &) {
                 handle(card ? std::optional(Discovery{.protocol = "a2a", .profile = card->profile})
                             : std::nullopt);
             });
}

void describeAgent(const ServerQuery &query, const ServerDiscovery::Handler<AgentProfile> &handle)
{
    findCard(query.connection.url, probesOf(query),
             [handle](const std::optional<AgentCard> &card, const Reply &reply) {
                 handle(card ? Result(card->profile) : Error{whyNoEndpoint(card, reply).message});
             });
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer, .describeAgent = describeAgent};

} // namespace sightglass::a2a
