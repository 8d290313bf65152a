#pragma once

#include "core/clients/connection.h"
#include "core/links/credentials.h"

#include <QHash>

namespace sightglass {

class Database;

struct CredentialUpgrade {
    /// What was taken out of journals and belongs to no connection, by the entries of ThreadSecrets that
    /// their threads' notes name.
    QHash<QString, std::vector<Secret>> entries;
    Result<> outcome;
};

/// Masks what stores of versions 1 and 2 hold in clear: in journals, in all that is derived from them, and
/// in the decision log. It runs on the store's thread, until it has once run to its end.
CredentialUpgrade maskStoredCredentials(Database &database, const QList<Connection> &connections);

} // namespace sightglass
