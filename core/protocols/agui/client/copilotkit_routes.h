#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::copilotkit {

inline constexpr std::string_view multiRouteId = "copilotkit";
inline constexpr std::string_view singleRouteId = "copilotkit-single";

bool isRuntime(const Connection &connection);
// For a connection that is one.
HttpRequest runRequest(const Connection &connection, const Json &input);
HttpRequest stopRequest(const Connection &connection, const std::string &threadId);

extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::copilotkit
