#pragma once

#include "core/protocols/langgraph/live_messages.h"

#include <list>

namespace sightglass::langgraph {

/// Does the work of a graph's `add_messages` for a stream that has no `values`, where the conversation is
/// what its nodes return. A message may have been streamed before, or come again with a subgraph's whole
/// history, and it may have no id or another one each time.
class MessageReducer
{
public:
    MessageReducer(Snapshots &snapshots, LiveMessages &live)
        : m_snapshots(snapshots)
        , m_live(live)
    {
    }

    void beginRun(const std::string &key);
    /// LangChain's messages, and removals of them.
    void add(std::span<const Json> messages);
    /// Learns what the server has saved, and what has been sent or streamed since.
    void catchUp();
    /// Absent if there is none.
    Json last() const { return m_messages.empty() ? Json() : m_messages.back(); }

private:
    using Place = std::list<Json>::iterator;

    bool remove(const std::string &id);
    Place find(const Json &message, bool hasId);
    Place placeOf(const StringMap<std::string> &ids, const std::string &key);
    Place insert(Place before, const Json &message);
    void stream(const Json &source, const Json &message);

    Snapshots &m_snapshots;
    LiveMessages &m_live;
    std::list<Json> m_messages; ///< As AG-UI has them.
    StringMap<Place> m_places;
    // Each of these leads to the id under which a message is held.
    StringMap<std::string> m_aliases;
    StringMap<std::string> m_resultsByCall;
    StringMap<std::string> m_unreturnedByContent; ///< Typed or streamed, and not yet returned by a node.
    StringMap<std::string> m_unnamedByContent; ///< Returned without an id.
    std::string m_runKey;
    size_t m_mintedCount = 0;
    size_t m_savedVersion = 0;
    size_t m_unsavedCount = 0;
};

} // namespace sightglass::langgraph
