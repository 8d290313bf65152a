#pragma once

#include "core/clients/connection.h"

namespace sightglass::langgraph {

/// A run's `input`: the connection's own keys, its tools, and these AG-UI messages as LangChain has them.
Json graphInputFor(const Connection &connection, std::span<const Json> messages);

/// Reasoning and activities have no message of their own there, and are left out.
Json toLangChain(std::span<const Json> messages);

} // namespace sightglass::langgraph
