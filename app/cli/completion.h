#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// Asks the server for what the command line left open: the protocol, and the agent if it has only one, or a
/// default.
Result<Connection> completed(Connection connection);

} // namespace sightglass
