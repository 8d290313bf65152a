#pragma once

#include "core/clients/connection.h"

// A connection's secrets are its header values, the password and key-like parameters of its URL, the values
// of its command's variables, and the credentials in its arguments and its settings.
namespace sightglass {

struct Secret;

/// Those that may hold credentials. A tool's schema, which may well describe a "password", is not among them.
Json sensitiveSettingsOf(const Connection &connection);

/// `value` with each `${NAME}` replaced by that environment variable, where it is set.
QString withEnvironment(const QString &value);

/// The same for each string in the sensitive settings.
Connection withEnvironmentInJson(Connection connection);

/// The same for the value of each variable.
Command withEnvironmentInVariables(Command command);

/// Whether the header may be stored as it is: it is harmless, or only refers to the environment.
bool holdsNoSecret(const Header &header);

/// What its requests hold, values from the environment included. Each stand-in goes with a place in this
/// connection, so a journal that was written with an old key is sent back with the new one.
std::vector<Secret> secretsOf(const Connection &connection);

/// What may be stored: each secret is `***`.
Connection withoutSecrets(Connection connection);
/// Fills each `***` for which `source` has a value.
Connection withSecretsFrom(Connection connection, const Connection &source);
bool lacksSecrets(const Connection &connection);

/// Fails if a request would lack a secret, an environment variable or the certificates of the CA file.
Result<> checkCredentials(const Connection &connection);

} // namespace sightglass
