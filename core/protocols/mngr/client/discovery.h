#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::mngr {

extern const ServerDiscovery serverDiscovery;
extern const ServerDiscovery folderDiscovery;

} // namespace sightglass::mngr
