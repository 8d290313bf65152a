#pragma once

#include "core/json/string_map.h"
#include "core/protocols/langgraph/client/server.h"

#include <deque>

namespace sightglass::langgraph {

/// Brings a thread's checkpoints into the journal, newest first, and then those of its subgraphs.
class HistoryReader
{
public:
    explicit HistoryReader(Server &server)
        : m_server(server)
    {
    }

    /// Reads back to `knownCheckpoint`, if there is one. `newestRun` is its record. `done` is called even if
    /// the server has no history to give, but not once its questions are dropped.
    void read(std::string knownCheckpoint, const Json &newestRun, std::function<void()> done);
    const std::string &newestCheckpoint() const { return m_newest; }

private:
    void readPage(const std::string &before);
    void readNextSubgraph();
    /// Returns the checkpoints of a reply that are newer than the known one, and that one.
    std::vector<std::string> take(const Reply &reply);

    Server &m_server;
    std::string m_known;
    std::string m_newest;
    std::function<void()> m_done;
    std::deque<std::string> m_subgraphs; ///< Namespaces that are yet to be read.
    StringSet m_seen; ///< Checkpoints and namespaces.
    size_t m_bytes = 0;
};

} // namespace sightglass::langgraph
