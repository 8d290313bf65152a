#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::langgraph {

/// Asks for the graph of the connection's assistant.
HttpRequest graphRequest(const Connection &connection);
Result<AgentGraph> graphIn(const Reply &reply);

} // namespace sightglass::langgraph
