#include "core/transcript/change_set.h"

#include <algorithm>
#include <limits>

namespace sightglass {

size_t ChangeSet::firstIndex() const
{
    size_t first = std::numeric_limits<size_t>::max();
    const auto lower = [&first](const auto &changes) {
        for (const auto &change : changes)
            first = std::min(first, change.index);
    };
    lower(removals);
    lower(insertions);
    lower(updates);
    lower(appends);
    return first;
}

void ChangeSet::applyTo(std::vector<Row> &rows) const
{
    const auto at = [&rows](size_t index) { return rows.begin() + std::ptrdiff_t(index); };
    for (const Removal &removal : removals)
        rows.erase(at(removal.index), at(removal.index + removal.count));
    for (const Insertion &insertion : insertions)
        rows.insert(at(insertion.index), insertion.rows.begin(), insertion.rows.end());
    for (const Update &update : updates)
        rows[update.index] = update.row;
    for (const Append &append : appends)
        rows[append.index].text.extend(append.text);
}

ChangeSet ChangeSet::between(const std::vector<Row> &before, const std::vector<Row> &after)
{
    ChangeSet changes;
    size_t shared = 0;
    for (; shared < std::min(before.size(), after.size()) && before[shared].id == after[shared].id;
         ++shared) {
        if (before[shared] != after[shared])
            changes.updates.push_back({shared, after[shared]});
    }
    if (shared < before.size())
        changes.removals.push_back({shared, before.size() - shared});
    if (shared < after.size())
        changes.insertions.push_back({shared, {after.begin() + std::ptrdiff_t(shared), after.end()}});
    return changes;
}

} // namespace sightglass
