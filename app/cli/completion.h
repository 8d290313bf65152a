#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// Asks the server for what the command line left open: the protocol, and the agent if it has only one, or a
/// default.
Result<Connection> completed(Connection connection);

/// A server passes over a breakpoint at a node that it does not have, without a word.
Result<> checkBreakpoints(const Connection &connection);

} // namespace sightglass
