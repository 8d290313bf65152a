#pragma once

#include "core/clients/directory.h"
#include "core/clients/pause_watcher.h"
#include "core/clients/reply.h"

namespace sightglass {

/// Puts requests to a connection's server, outside any journal. A handler is not called once `context` has
/// been deleted.
struct Inquiry {
    using Handler = std::function<void(const Reply &)>;

    Connection connection;
    QObject *context = nullptr;

    /// For a server that may be anything, so it is given little time and only a short answer is read.
    void probe(HttpRequest request, Handler handle) const;
    void ask(HttpRequest request, Handler handle) const;
};

/// What one protocol's servers can be asked; what they cannot is null. Each function calls its handler
/// once, and may do so before it returns.
struct Catalogue {
    template <typename T>
    using Handler = std::function<void(Result<T>)>;
    /// Nothing if the place is not this protocol's, and the next one is then asked. An error ends the search.
    using Recognition = std::optional<Discovery>;

    void (*recogniseServer)(const Inquiry &inquiry, const Handler<Recognition> &handle) = nullptr;
    /// For a `file:` URL.
    void (*recogniseFolder)(const Inquiry &inquiry, const Handler<Recognition> &handle) = nullptr;
    void (*describeGraph)(const Inquiry &inquiry, const Handler<AgentGraph> &handle) = nullptr;
    void (*listThreads)(const Inquiry &inquiry, int offset,
                        const Handler<ServerThreadPage> &handle) = nullptr;
    std::unique_ptr<PauseWatcher> (*makePauseWatcher)(const Connection &connection, WatchPace pace) = nullptr;
};

/// An empty one if the connection's protocol has none.
const Catalogue &catalogueOf(const Connection &connection);

/// A string from a server, fit to be shown.
QString textIn(const Json &value);

} // namespace sightglass
