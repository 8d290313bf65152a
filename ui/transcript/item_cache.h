#pragma once

#include "ui/transcript/items/item.h"

#include <unordered_map>

namespace sightglass {

class Outline;

/// The items of the rows that were on screen most recently.
class ItemCache
{
public:
    explicit ItemCache(const Outline &outline);

    /// The row's item, made or brought up to date. It lives until trim(), clear() or remove().
    Item &itemAt(int index);
    bool contains(RowId id) const { return m_entries.contains(id); }
    /// Only takes note: however often a row changes, its item is redone once, when next asked for.
    void noteChange(RowId id, RowChange change);

    void remove(RowId id) { m_entries.erase(id); }
    void clear() { m_entries.clear(); }
    /// Bounds the items that have not been asked for since the last call.
    void trim();

private:
    struct Entry {
        std::unique_ptr<Item> item;
        RowChange change = RowChange::None;
        std::pair<size_t, Speaker> kind;
        uint64_t lastUse = 0;
    };

    const Outline &m_outline;
    std::unordered_map<RowId, Entry> m_entries;
    uint64_t m_round = 0;
};

} // namespace sightglass
