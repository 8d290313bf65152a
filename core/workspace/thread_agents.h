#pragma once

#include "core/clients/connection.h"

namespace sightglass {

class Connections;
class Store;
class ThreadIndex;

/// Whether each thread of the connection runs on one of its server's agents, and keeps to that one.
bool choosesAgent(const Connection &connection);

/// Gives each stored thread that names no agent the one that its journal shows it to have run on.
void recoverAgents(Store &store, ThreadIndex &threadIndex, const Connections &connections);

} // namespace sightglass
