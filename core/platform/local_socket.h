#pragma once

#include <QString>

namespace sightglass {

/// A name for a QLocalServer that stands for `directory`, and lies in it where the system allows that.
QString localSocketNameFor(const QString &directory);

} // namespace sightglass
