#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// As parseAgentUrl, but the path of a folder gives a file: URL.
Result<QUrl> parseEndpoint(const QString &text);

/// Fails if the connection's protocol cannot be spoken with a place of that kind.
Result<> checkEndpoint(const Connection &connection);

} // namespace sightglass
