#pragma once

#include "core/result.h"

#include <QStringList>

namespace sightglass {

class Database;

/// The statements that lead from one schema version to the next.
using Migration = QStringList;

/// Version N is what the first N of these leave. A migration that has been released never changes.
const QList<Migration> &migrations();

/// Brings a store up to the last of `steps`, in one transaction, after copying it to backupPath(). The
/// copy is removed once the store has been checked.
/// Another program's database and a store of a later version are refused untouched.
Result<> migrate(Database &database, const QList<Migration> &steps = migrations());

QString backupPath(const QString &storePath, int version);

} // namespace sightglass
