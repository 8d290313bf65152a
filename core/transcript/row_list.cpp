#include "core/transcript/row_list.h"

#include <algorithm>
#include <utility>

namespace sightglass {

void RowList::insert(Row row, RowId before)
{
    const RowId id = row.id;
    m_positions[id] = m_slots.insert(before ? m_positions.at(before) : m_slots.end(), {std::move(row)});
}

void RowList::remove(RowId id)
{
    const auto found = m_positions.find(id);
    if (found == m_positions.end())
        return;
    if (found->second->index)
        m_removedIndexes.push_back(*found->second->index);
    m_slots.erase(found->second);
    m_positions.erase(found);
}

void RowList::move(RowId id, RowId before)
{
    Row row = std::move(m_positions.at(id)->row);
    remove(id);
    insert(std::move(row), before);
}

Row &RowList::edit(RowId id)
{
    Slot &slot = touch(id);
    slot.isEdited = true;
    return slot.row;
}

void RowList::appendText(RowId id, std::string_view text)
{
    Slot &slot = touch(id);
    slot.isEdited |= slot.row.text.append(text);
}

const Row *RowList::find(RowId id) const
{
    const auto found = m_positions.find(id);
    return found == m_positions.end() ? nullptr : &found->second->row;
}

const Row *RowList::previous(RowId id) const
{
    const std::list<Slot>::const_iterator position = id ? m_positions.at(id) : m_slots.end();
    return position == m_slots.begin() ? nullptr : &std::prev(position)->row;
}

const Row *RowList::next(RowId id) const
{
    const auto position = std::next(m_positions.at(id));
    return position == m_slots.end() ? nullptr : &position->row;
}

ChangeSet RowList::takeChanges()
{
    ChangeSet changes;
    collectRemovals(changes);
    collectInsertions(changes);
    // The end of a run settles all of its rows.
    constexpr size_t manyRows = 64;
    if (m_touched.size() > manyRows)
        changes.updates.reserve(m_touched.size());
    for (const RowId id : std::exchange(m_touched, {})) {
        const auto found = m_positions.find(id);
        if (found == m_positions.end() || !found->second->isTouched)
            continue;
        Slot &slot = *found->second;
        if (slot.isEdited)
            changes.updates.push_back({*slot.index, slot.row});
        else if (slot.row.text.size() > slot.publishedSize)
            changes.appends.push_back({*slot.index, slot.row.text.slice(slot.publishedSize)});
        slot.publishedSize = slot.row.text.size();
        slot.isTouched = slot.isEdited = false;
    }
    return changes;
}

void RowList::succeed(const RowList &other)
{
    size_t shared = 0;
    auto theirs = other.m_slots.begin();
    for (auto ours = m_slots.begin(); ours != m_slots.end() && theirs != other.m_slots.end();
         ++ours, ++theirs) {
        if (theirs->index != shared || theirs->row.id != ours->row.id)
            break;
        ours->index = shared++;
        ours->publishedSize = ours->row.text.size();
        ours->isEdited = false;
        if (theirs->isTouched || theirs->row != ours->row)
            edit(ours->row.id);
    }
    m_publishedCount = other.m_publishedCount;
    for (size_t index = shared; index < m_publishedCount; ++index)
        m_removedIndexes.push_back(index);
}

RowList::Slot &RowList::touch(RowId id)
{
    Slot &slot = *m_positions.at(id);
    if (slot.index && !std::exchange(slot.isTouched, true))
        m_touched.push_back(id);
    return slot;
}

void RowList::collectRemovals(ChangeSet &changes)
{
    // From the back, so that no removal shifts the next.
    std::ranges::sort(m_removedIndexes, std::greater());
    for (const size_t index : std::exchange(m_removedIndexes, {})) {
        if (changes.removals.empty() || changes.removals.back().index != index + 1)
            changes.removals.emplace_back();
        changes.removals.back() = {index, changes.removals.back().count + 1};
    }
}

void RowList::collectInsertions(ChangeSet &changes)
{
    // Back to the last row that has kept its index, and before which none has gone.
    const size_t firstRemoved = changes.removals.empty() ? m_publishedCount : changes.removals.back().index;
    size_t index = m_slots.size();
    auto slot = m_slots.end();
    for (; index > firstRemoved || (index > 0 && std::prev(slot)->index != index - 1); --index)
        --slot;
    for (; slot != m_slots.end(); ++slot, ++index) {
        const bool isNew = !std::exchange(slot->index, index);
        if (!isNew)
            continue;
        auto &insertions = changes.insertions;
        if (insertions.empty() || insertions.back().index + insertions.back().rows.size() != index) {
            const auto nextPublished = std::find_if(std::next(slot), m_slots.end(),
                                                    [](const Slot &each) { return each.index.has_value(); });
            insertions.push_back({index});
            insertions.back().rows.reserve(std::distance(slot, nextPublished));
        }
        insertions.back().rows.push_back(slot->row);
        slot->publishedSize = slot->row.text.size();
        slot->isEdited = false;
    }
    m_publishedCount = m_slots.size();
}

} // namespace sightglass
