#include "ui/transcript/item_cache.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/items/items.h"
#include "ui/transcript/outline.h"

namespace sightglass {
namespace {

constexpr ptrdiff_t spareItems = 64;

} // namespace

ItemCache::ItemCache(const Outline &outline)
    : m_outline(outline)
{
}

Item &ItemCache::itemAt(int index)
{
    const Row &row = m_outline.model().rowAt(index);
    const std::pair kind(row.kind.index(), row.speaker);
    Entry &entry = m_entries[row.id];
    if (entry.item && entry.kind == kind)
        entry.item->update(row, m_outline.presentationOf(index), entry.change);
    else
        entry.item = makeItem(row, m_outline.presentationOf(index));
    entry.change = RowChange::None;
    entry.kind = kind;
    entry.lastUse = m_round;
    return *entry.item;
}

void ItemCache::noteChange(RowId id, RowChange change)
{
    if (const auto found = m_entries.find(id); found != m_entries.end())
        found->second.change = std::max(found->second.change, change);
}

void ItemCache::trim()
{
    std::vector<std::pair<uint64_t, RowId>> spare;
    for (const auto &[id, entry] : m_entries) {
        if (entry.lastUse != m_round)
            spare.emplace_back(entry.lastUse, id);
    }
    std::ranges::sort(spare);
    for (ptrdiff_t oldest = 0; oldest < std::ssize(spare) - spareItems; ++oldest)
        m_entries.erase(spare[oldest].second);
    ++m_round;
}

} // namespace sightglass
