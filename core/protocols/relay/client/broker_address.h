#pragma once

#include "core/clients/server_discovery.h"

namespace sightglass::relay {

/// Where a broker listens.
struct BrokerAddress {
    QUrl url;
    std::string key; ///< Empty if the connection's own headers carry it.

    HttpRequest request(const std::vector<std::string> &segments, const Json &body = {},
                        const QString &query = {}) const;
};

/// `place` is the broker's URL, or its project's folder. A broker has another port and key at each start,
/// so the folder is read each time.
Result<BrokerAddress> findBroker(const QUrl &place);

extern const ServerDiscovery serverDiscovery;

} // namespace sightglass::relay
