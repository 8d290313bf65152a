#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::langgraph {

/// What a LangGraph server reports about itself.
extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::langgraph
