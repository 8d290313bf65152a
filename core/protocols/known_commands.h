#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// A connection, with no folder yet, for each agent that a protocol knows and that is found in PATH.
QList<Connection> installedAgents();

/// The name of the known agent that `words` start, or else that of their program.
QString agentNameOf(const QStringList &words);

} // namespace sightglass
