#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::a2a {

/// Where and how an agent takes requests.
struct Endpoint {
    QUrl url;
    bool isJsonRpc = true; ///< Otherwise HTTP+JSON.
    bool isCurrent = true; ///< 1.0, as opposed to 0.3.
    bool streams = false;
    std::string tenant;
    std::string a2uiExtension; ///< The URI of the newest version that it offers, if any.
};

struct AgentCard {
    AgentProfile profile;
    std::optional<Endpoint> endpoint; ///< Absent if it offers no binding that we speak.
};

/// Sends one request, and calls its handler with the reply.
using Fetch = std::function<void(HttpRequest, std::function<void(const Reply &)>)>;

/// Looks for the card of the agent at `url`, which may be the agent's base, its endpoint or the card itself.
/// Without one, `handle` gets the reply that says best why.
void findCard(const QUrl &url, const Fetch &fetch,
              const std::function<void(const std::optional<AgentCard> &, const Reply &)> &handle);

/// Why findCard() gave no card, or one without an endpoint.
ResponseEnd whyNoEndpoint(const std::optional<AgentCard> &card, const Reply &reply);

} // namespace sightglass::a2a
