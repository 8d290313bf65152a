#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::adk {

/// What an ADK server reports about itself: its apps, and a user's sessions with one of them.
extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::adk
