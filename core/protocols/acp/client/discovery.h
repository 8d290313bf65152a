#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::acp {

/// Lists the conversations that an agent has kept of its working folder. It starts the program for that.
extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::acp
