#pragma once

#include "core/clients/connection.h"

namespace sightglass {

/// What an app must use in place of the URL of this connection, which is a tap.
QString tapAddressOf(const Connection &connection);
void copyTapAddress(const Connection &connection);

/// The port that `text` asks for, or a free one if it is blank, unless `connection` could not listen there.
Result<quint16> chooseTapPort(const Connection &connection, const QString &text);

} // namespace sightglass
