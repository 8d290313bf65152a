#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::aisdk {

extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::aisdk
