#pragma once

#include "core/transcript/change_set.h"

#include <list>
#include <unordered_map>

namespace sightglass {

/// Rows in order, and what has happened to them since they were last published. Appending a row or
/// text costs the same however many there are; anything else costs one pass from there to the end.
class RowList
{
public:
    /// Inserts in front of the row `before`, or last if that is 0.
    void insert(Row row, RowId before = 0);
    void remove(RowId id);
    // For these the row must exist.
    void move(RowId id, RowId before);
    Row &edit(RowId id);
    void appendText(RowId id, std::string_view text);

    const Row *find(RowId id) const;
    /// The neighbours of a row; null at either end. The row before 0 is the last.
    const Row *previous(RowId id) const;
    const Row *next(RowId id) const;
    const Row *first() const { return m_slots.empty() ? nullptr : &m_slots.front().row; }

    ChangeSet takeChanges();
    /// Makes the next change set start from what `other` has published, for a change of branch.
    void succeed(const RowList &other);

private:
    struct Slot {
        Row row;
        std::optional<size_t> index; ///< Where it was last published.
        size_t publishedSize = 0;
        bool isTouched = false;
        bool isEdited = false;
    };
    using Position = std::list<Slot>::iterator;

    Slot &touch(RowId id);
    void collectRemovals(ChangeSet &changes);
    void collectInsertions(ChangeSet &changes);

    std::list<Slot> m_slots;
    std::unordered_map<RowId, Position> m_positions;
    std::vector<RowId> m_touched;
    std::vector<size_t> m_removedIndexes;
    size_t m_publishedCount = 0;
};

} // namespace sightglass
