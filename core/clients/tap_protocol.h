#pragma once

#include <QString>

namespace sightglass {

/// The kind of a connection that has a `tapPort`. It has no client, and each of its threads speaks
/// whatever protocol the app does.
inline const QString tapProtocol = QStringLiteral("tap");

} // namespace sightglass
