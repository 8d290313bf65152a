#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// As parseAgentUrl, but the path of a folder gives a file: URL.
Result<QUrl> parseEndpoint(const QString &text);

} // namespace sightglass
