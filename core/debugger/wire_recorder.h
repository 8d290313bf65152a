#pragma once

#include "core/debugger/exchange.h"
#include "core/debugger/packed_log.h"

namespace sightglass {

struct WireBatch {
    std::vector<Exchange> exchanges; ///< Those that have begun or changed.
    std::vector<PackedBlock> frames;
};

/// Follows a journal's links: times each exchange, and finds each frame among the bytes as they arrived.
class WireRecorder
{
public:
    struct Source {
        uint32_t frame = EventRecord::noFrame;
        std::string_view bytes; ///< Good until the next entry.
    };

    /// Comes before the entry is replayed. `position` is how many events there are.
    void enterEntry(const Entry &entry, Position position);
    /// The frame whose payload is `data`, with its framing and any comments before it.
    Source takeFrame(std::string_view data);
    /// For an event that comes of no frame: the request's body, or a reply that was read as a whole.
    Source takeEntry();
    void count(Position number, const EventRecord &event);
    WireBatch take();

private:
    struct Link {
        Exchange exchange;
        std::string pending; ///< Bytes that no frame has claimed begin at `claimed`.
        size_t claimed = 0;
        bool isAtLineStart = true;
        bool hasChanged = true;
    };

    void read(Link &link, const Entry &entry, std::string_view bytes);
    Source pack(std::string_view bytes) { return {m_frames.add(bytes), bytes}; }

    std::map<int64_t, Link> m_links;
    Link *m_link = nullptr;
    std::optional<int64_t> m_endedLink;
    double m_at = 0;
    std::optional<Source> m_entrySource;
    std::string m_entryBytes;
    size_t m_count = 0;
    std::vector<Exchange> m_ended;
    Packer m_frames;
};

} // namespace sightglass
