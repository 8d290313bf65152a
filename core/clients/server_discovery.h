#pragma once

#include "core/clients/approval_poller.h"
#include "core/clients/breakpoints.h"
#include "core/clients/reply.h"

#include <QDateTime>

namespace sightglass {

struct AgentInfo {
    QString id; ///< For Connection::agent.
    QString name;
    QString description;
};

/// How the only agent at a URL presents itself.
struct AgentProfile {
    QString name;
    QString description;
    QStringList examples; ///< Messages to start from.
    QUrl endpoint; ///< Where it wants messages, which may be at another origin than the connection's.
};

struct Discovery {
    QString protocol; ///< For Connection::protocol.
    QList<AgentInfo> agents; ///< Empty if the protocol has one agent at a URL.
    std::optional<Error> refusal; ///< Why the server would not list them, as for want of a key.
    QString defaultAgent; ///< The one that is meant if none is named.
    bool isGuess = false; ///< See Connection::isProtocolGuessed.
    std::optional<AgentProfile> profile;

    static Discovery guess() { return {.protocol = Connection().protocol, .isGuess = true}; }
};

/// The steps that an agent can take, and which can follow which.
struct AgentGraph {
    struct Node {
        std::string name; ///< As its steps are called.
        bool isTerminal = false; ///< The start or the end, which does no work.
    };
    struct Edge {
        size_t from = 0;
        size_t to = 0;
        bool isConditional = false;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
    Breakpoints breakpoints; ///< Those that its own code sets.
};

/// What an agent can be given, as JSON Schemas. Each is absent where the server does not say.
struct AgentSchemas {
    Json input; ///< Without its messages.
    Json configuration;
    bool ignoresMessages = false;
};

namespace thread_status {
inline constexpr const char *failed = "error";
inline constexpr const char *waiting = "interrupted";
inline constexpr const char *running = "busy";
inline constexpr const char *idle = "idle";
} // namespace thread_status

struct ServerThread {
    QString id;
    QString title; ///< The start of its first message; may be empty.
    QString agent;
    QString status; ///< One of `thread_status`, another word of the server's, or empty.
    QDateTime updatedAt;
};

struct ServerThreadPage {
    QList<ServerThread> threads; ///< Newest first.
    std::optional<int> nextOffset; ///< Of the page of older ones, if there may be any.
};

struct ThreadSearch {
    int offset = 0;
    QString status; ///< One of `thread_status`, or empty for any.
};

/// Puts requests to a connection's server, outside any journal. A handler is not called once `context` has
/// been deleted.
struct ServerQuery {
    using Handler = std::function<void(const Reply &)>;

    Connection connection;
    QObject *context = nullptr;

    /// For a server that may be anything, so it is given little time and only a short answer is read.
    void probe(HttpRequest request, Handler handle) const;
    void ask(HttpRequest request, Handler handle) const;
};

/// What one protocol's servers can be asked; what they cannot is null. Each function calls its handler
/// once, and may do so before it returns.
struct ServerDiscovery {
    template <typename T>
    using Handler = std::function<void(Result<T>)>;
    /// Nothing if the place is not this protocol's, and the next one is then asked. An error ends the search.
    using Recognition = std::optional<Discovery>;

    void (*recogniseServer)(const ServerQuery &query, const Handler<Recognition> &handle) = nullptr;
    /// For a `file:` URL.
    void (*recogniseFolder)(const ServerQuery &query, const Handler<Recognition> &handle) = nullptr;
    /// For a protocol whose servers cannot be asked, and so get their first request in AG-UI. Whether `reply`
    /// shows that one of them has refused it for its form, before anything ran. The request is then sent
    /// again by Client::retry(), and its Transformer must takeOver().
    bool (*recogniseRefusal)(const Reply &reply) = nullptr;
    /// May add to that first request, which must stay one that an AG-UI server takes.
    void (*widenGuess)(HttpRequest &request) = nullptr;
    void (*describeAgent)(const ServerQuery &query, const Handler<AgentProfile> &handle) = nullptr;
    void (*describeGraph)(const ServerQuery &query, const Handler<AgentGraph> &handle) = nullptr;
    void (*readState)(const ServerQuery &query, const std::string &threadId, const std::string &checkpoint,
                      const Handler<Json> &handle) = nullptr;
    /// For a protocol whose runs can be given an input in place of a message.
    void (*describeSchemas)(const ServerQuery &query, const Handler<AgentSchemas> &handle) = nullptr;
    /// The agent that a request with this body asks to run; empty for any other request.
    std::string (*agentAskedIn)(const Json &body) = nullptr;
    void (*listThreads)(const ServerQuery &query, const ThreadSearch &search,
                        const Handler<ServerThreadPage> &handle) = nullptr;
    bool knowsThreadStatus = false;
    std::unique_ptr<ApprovalPoller> (*makeApprovalPoller)(const Connection &connection,
                                                          WatchPace pace) = nullptr;
};

/// A string from a server, fit to be shown.
QString textIn(const Json &value);

} // namespace sightglass
