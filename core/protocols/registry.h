#pragma once

#include "core/clients/connection.h"
#include "core/clients/settings.h"
#include "core/protocols/protocol.h"

namespace sightglass {

/// Null for a tap, and for a protocol that this version does not speak.
const Protocol *protocolOf(const Connection &connection);
/// False for a tap, and for a protocol that this version does not speak.
bool hasCapability(const Connection &connection, Capability capability);
/// The protocol that the connection's journals name.
std::string journalProtocolOf(const Connection &connection);
/// Why nothing can be sent over the connection; empty if it can.
QString whyReadOnly(const Connection &connection);
/// Fails if the connection's protocol cannot be spoken with an endpoint of that kind.
Result<> checkEndpoint(const Connection &connection);
/// A client for the connection's protocol, if Sightglass can speak it.
Result<std::unique_ptr<Client>> createClient(const Connection &connection);

/// The title of a protocol or of the tap, or the id itself if it is unknown.
QString protocolTitle(const QString &id);
/// The protocols whose agents can be found in a folder, for a sentence: "A or B".
QString folderProtocolTitles();
/// The id of the protocol that a command is taken to speak, unless the user names another.
QString commandProtocol();
/// The settings of every protocol, one for each key, by type and then by key.
QList<const Setting *> allSettings();

} // namespace sightglass
