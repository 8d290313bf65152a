#pragma once

#include "core/debugger/event_record.h"

#include <array>
#include <span>
#include <vector>

namespace sightglass {

/// Event records by index, in a third of their size. Neighbours differ little, so a page keeps the least
/// value of each field, and of each record only the bytes by which it exceeds those.
class EventTable
{
public:
    size_t size() const { return m_pages.size() * pageSize + m_recent.size(); }
    EventRecord operator[](size_t index) const;

    void append(std::span<const EventRecord> records);
    /// For those of the last append(), and the one before them.
    EventRecord &recent(size_t index) { return m_recent.at(index - m_pages.size() * pageSize); }

private:
    static constexpr size_t pageSize = 256;
    static constexpr size_t fieldCount = 8;
    using Fields = std::array<uint64_t, fieldCount>;

    struct Column {
        uint64_t least = 0;
        uint64_t mask = 0;
        uint8_t offset = 0; ///< Within a record's bytes.
        uint8_t shift = 0; ///< The low bits in which no two values differ, as for whole milliseconds.
    };
    struct Page {
        std::array<Column, fieldCount> columns;
        size_t recordSize = 0;
        std::vector<uint8_t> bytes;
    };

    void pack(std::span<const EventRecord> records);

    std::vector<Page> m_pages;
    std::vector<EventRecord> m_recent;
};

} // namespace sightglass
