#pragma once

#include "core/clients/server_discovery.h"

// Questions to a server that belong to no thread. Each calls its handler once, later, unless `context`
// has been deleted by then. Each protocol's ServerDiscovery answers them.
namespace sightglass {

/// Finds out what is at the connection's URL, whatever protocol the connection names, and starts no run.
/// AG-UI cannot be asked, so a server that answers and is nothing else is taken for that. Fails if
/// nothing answers.
void discover(const Connection &connection, QObject *context,
              const std::function<void(Result<Discovery>)> &handle);

/// Asks nothing, and never calls `handle`, if the protocol's agents do not present themselves.
void describeAgent(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentProfile>)> &handle);

/// The graph of the connection's agent. It is empty, and nothing is asked, if the protocol has none.
void describeGraph(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentGraph>)> &handle);

/// The whole state at a checkpoint of a thread, or at its last, with its messages and as an edit of it is
/// read. See Capability::Breakpoints.
void readState(const Connection &connection, const std::string &threadId, const std::string &checkpoint,
               QObject *context, const std::function<void(Result<Json>)> &handle);

/// Whether the protocol takes UserMessage::input.
bool takesRunInput(const Connection &connection);
/// Asks nothing, and never calls its handler, unless takesRunInput(). A server can take half a minute.
void describeSchemas(const Connection &connection, QObject *context,
                     const std::function<void(Result<AgentSchemas>)> &handle);

/// The threads that the server keeps. See Capability::ServerThreads.
void listServerThreads(const Connection &connection, const ThreadSearch &search, QObject *context,
                       const std::function<void(Result<ServerThreadPage>)> &handle);
/// Whether a search can ask for a status.
bool knowsThreadStatus(const Connection &connection);

/// Null unless the protocol's servers can say which of their threads wait.
std::unique_ptr<ApprovalPoller> createApprovalPoller(const Connection &connection, WatchPace pace);

} // namespace sightglass
