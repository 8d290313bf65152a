#pragma once

#include "core/json/string_map.h"
#include "core/protocols/mngr/session_line.h"

#include <deque>
#include <unordered_set>

namespace sightglass::mngr {

/// The messages that are typed while the agent works. One that waits for the end of the turn becomes a line
/// of its own. One that is read at once may be saved as an attachment, before or after it has left the queue,
/// or not at all.
class MessageQueue
{
public:
    /// `line` is a `queue-operation`.
    void follow(const Json &line, bool agentIsAtWork);
    /// `line` is any other, and holds these, which need then not be shown twice.
    void noteSaved(const Json &line, std::span<const Event> events);
    /// Those that have been read, and that nothing else has saved.
    std::deque<SessionLine> takeUnsaved();

private:
    std::unordered_set<size_t> m_operations; ///< Hashes of their lines.
    std::deque<Json> m_waiting;
    std::deque<SessionLine> m_unsaved;
    StringMap<size_t> m_savedEarly; ///< How often, by text.
};

} // namespace sightglass::mngr
