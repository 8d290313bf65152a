#pragma once

class QFile;

namespace sightglass {

/// Tells other programs that `file`, which is open for writing, is still growing. That lasts until it is
/// closed, or this process dies. False if another writer has said so of it.
bool markAsGrowing(QFile &file);
/// `file` is open for reading.
bool isGrowing(const QFile &file);

} // namespace sightglass
