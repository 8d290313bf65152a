#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::a2a {

/// What an agent's card says of it.
extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::a2a
