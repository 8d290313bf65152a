#pragma once

#include "core/events/item_verifier.h"

#include <list>

namespace sightglass {

/// Turns chunk events into start, content and end. Each owner has a lane, which holds at most one
/// item that chunks are filling; most other events close it.
class ChunkExpander
{
public:
    ChunkExpander(ProblemLog &problems, const ItemVerifier &items, EventSink next)
        : m_problems(problems)
        , m_items(items)
        , m_next(std::move(next))
    {
    }

    void push(Event &&event);
    /// The end of a response closes nothing: what is open was cut short.
    void clear();

private:
    struct Lane {
        std::string owner;
        const ItemKind *kind = nullptr;
        std::string id;
        Json opener;
    };

    void expand(const ItemKind &kind, Event &&chunk);
    const Lane *laneOf(const ItemKind &kind, const Event &chunk) const;
    void supplyId(const ItemKind &kind, Event &chunk);
    void checkContinuation(const Lane &lane, const Event &chunk);
    void open(const ItemKind &kind, const Event &chunk);
    void sendContent(const ItemKind &kind, const std::string &id, const std::string &owner,
                     const Event &chunk);
    enum class Closing { Complete, BrokenOff };
    void closeLane(const std::string &owner, Closing closing = Closing::Complete);

    ProblemLog &m_problems;
    const ItemVerifier &m_items;
    EventSink m_next;
    std::list<Lane> m_lanes; ///< Oldest first.
    StringMap<std::list<Lane>::iterator> m_lanesByOwner;
    std::array<StringMap<const Lane *>, itemKinds.size()> m_lanesById;
    int m_mintedCount = 0;
};

} // namespace sightglass
