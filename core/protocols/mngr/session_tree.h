#pragma once

#include "core/json/string_map.h"
#include "core/protocols/mngr/event.h"

namespace sightglass::mngr {

/// Finds the rewinds in a session, whose lines each name their parent. Lines fork all the time, as parallel
/// calls and hooks do, but a rewind always abandons a prompt. So the tree is kept as one of turns.
class SessionTree
{
public:
    enum class Place {
        Next,
        Repeat, ///< The line has been read before, perhaps under another id.
        Rewind, ///< It begins a branch.
        Aside, ///< It hangs from an earlier turn, and only a later line can tell whether that is a rewind.
    };
    struct Placing {
        Place place = Place::Next;
        size_t parentRun = 0; ///< Of a rewind; 0 is the start.
    };

    /// `lastRun` is the number of the newest run so far.
    Placing add(const Json &line, std::span<const Event> events, size_t lastRun);

private:
    using Node = size_t; ///< A line, which its repeats share.

    size_t currentTurn() const { return m_lastRuns.size(); }
    size_t turnBefore(const Json &line, const Node *parent, bool isPrompt);

    // Both by a hash, which takes a third of the room.
    std::unordered_map<size_t, Node> m_nodesById;
    std::unordered_map<size_t, Node> m_nodesByLikeness;
    std::vector<size_t> m_turns; ///< By node.
    std::vector<size_t> m_lastRuns; ///< By turn, of those that are over.
    StringMap<size_t> m_turnsBeforeSessions;
    StringMap<size_t> m_turnsOfLostLines;
    bool m_hasParents = false;
};

/// For Protocol::lastTurnsIn: from the first prompt that all later lines descend from.
std::string_view lastTurnsIn(std::string_view lines);

} // namespace sightglass::mngr
