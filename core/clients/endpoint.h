#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// As parseAgentUrl, but the path of a folder gives a file: URL.
Result<QUrl> parseEndpoint(const QString &text);

/// The absolute path of a folder that exists. It may be written with `~`, or as a file: URL.
Result<QString> parseFolder(const QString &text);

/// As parseCommand(), with its folder.
Result<Command> parseCommandIn(const QString &line, const QString &folder);

} // namespace sightglass
