#pragma once

#include "core/result.h"

#include <QString>

// On Windows, Qt turns the permissions that something is created with into its access control list.
namespace sightglass {

/// Creates the folder for its owner alone. One that exists keeps its permissions: it may be the user's own.
Result<> makePrivateFolder(const QString &path);

/// Creates the file if there is none, and takes all access to it from other users. Fails if it could
/// not be written.
Result<> makePrivateFile(const QString &path);

} // namespace sightglass
