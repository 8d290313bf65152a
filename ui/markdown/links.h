#pragma once

#include <QUrl>

namespace sightglass {

/// The address to open for a link in an agent's text; empty unless it is http, https or mailto.
QUrl openableUrl(const QString &link);
/// Where the link leads, or why it does not open, as plain text.
QString linkToolTip(const QString &link);

} // namespace sightglass
