#pragma once

#include "core/clients/capabilities.h"
#include "core/clients/connection.h"

namespace sightglass {

/// False for a tap, and for a protocol that this version does not speak.
bool hasCapability(const Connection &connection, Capability capability);
/// The protocol that the connection's journals name.
std::string journalProtocolOf(const Connection &connection);
/// Why nothing can be sent over the connection; empty if it can.
QString whyReadOnly(const Connection &connection);

} // namespace sightglass
