#pragma once

#include "core/clients/connection.h"

#include <QDateTime>

// Questions to a server that belong to no thread. Each calls its handler once, later, unless `context`
// has been deleted by then. The protocols' catalogues answer them.
namespace sightglass {

struct AgentInfo {
    QString id; ///< For Connection::agent.
    QString name;
    QString description;
};

struct Discovery {
    QString protocol; ///< For Connection::protocol.
    QList<AgentInfo> agents; ///< Empty if the protocol has one agent at a URL.
    std::optional<Error> refusal; ///< Why the server would not list them, as for want of a key.
};

/// Finds out what is at the connection's URL, whatever protocol the connection names, and starts no run.
/// AG-UI cannot be asked, so a server that answers and is nothing else is taken for that. Fails if
/// nothing answers.
void discover(const Connection &connection, QObject *context,
              const std::function<void(Result<Discovery>)> &handle);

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
};

/// The graph of the connection's agent. It is empty, and nothing is asked, if the protocol has none.
void describeGraph(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentGraph>)> &handle);

struct ServerThread {
    QString id;
    QString title; ///< The start of its first message; may be empty.
    QString agent;
    QString status; ///< The server's word.
    QDateTime updatedAt;
};

struct ServerThreadPage {
    QList<ServerThread> threads; ///< Newest first.
    bool hasMore = false;
};

/// The threads that the server keeps, after the first `offset`. See ProtocolInfo::hasThreads.
void listServerThreads(const Connection &connection, int offset, QObject *context,
                       const std::function<void(Result<ServerThreadPage>)> &handle);

} // namespace sightglass
