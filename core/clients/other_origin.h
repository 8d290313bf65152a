#pragma once

#include "core/clients/connection.h"
#include "core/clients/settings.h"

// A server may name an endpoint at another origin. The user's credentials go there only with their consent.
namespace sightglass {

inline constexpr Setting headersToSetting = {
    .key = "headersTo",
    .label = QT_TRANSLATE_NOOP("Setting", "Also send headers to"),
    .hint = QT_TRANSLATE_NOOP("Setting", "Another origin, if the agent wants its messages there"),
    .example = "https://agents.example.com",
    .option = "headers-to",
    .help = "Another origin that may get the headers, if the agent wants its messages there.",
};

/// As "https://example.com:8443", without a port that is the scheme's own.
QString originOf(const QUrl &url);

/// Whether a request to `endpoint` would take credentials to an origin that the user has not named.
bool needsConsent(const Connection &connection, const QUrl &endpoint);

} // namespace sightglass
