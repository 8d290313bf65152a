#pragma once

#include "core/result.h"

#include <QByteArray>
#include <QString>

namespace sightglass {

/// Reads a file of settings, of at most 1 MiB. Errors name the file, and `what` it holds, as "rules".
Result<QByteArray> readSmallFile(const QString &path, std::string_view what);

} // namespace sightglass
