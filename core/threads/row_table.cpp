#include "core/threads/row_table.h"

namespace sightglass {

void RowTable::apply(const ChangeSet &changes)
{
    const auto at = [this](size_t index) { return m_rows.begin() + std::ptrdiff_t(index); };
    for (const auto &[index, count] : changes.removals) {
        if (count == 0)
            continue;
        emit aboutToRemove(int(index), int(index + count) - 1);
        m_rows.erase(at(index), at(index + count));
        emit removed();
    }
    for (const auto &[index, rows] : changes.insertions) {
        if (rows.empty())
            continue;
        emit aboutToInsert(int(index), int(index + rows.size()) - 1);
        m_rows.insert(at(index), rows.begin(), rows.end());
        emit inserted();
    }
    for (const auto &[index, row] : changes.updates) {
        Q_ASSERT(m_rows.at(index).id == row.id);
        m_rows[index] = row;
        emit changed(int(index));
    }
    for (const auto &[index, text] : changes.appends) {
        if (const bool rewroteSeam = m_rows[index].text.extend(text); rewroteSeam)
            emit changed(int(index));
        else
            emit grown(int(index));
    }
}

} // namespace sightglass
