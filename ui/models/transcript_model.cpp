#include "ui/models/transcript_model.h"

#include "core/json/text.h"

namespace sightglass {

int TranscriptModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant TranscriptModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    return QString::fromStdString(toValidUtf8(rowAt(index.row()).text));
}

int TranscriptModel::indexOf(RowId id) const
{
    for (; m_indexed < m_rows.size(); ++m_indexed)
        m_indexById[m_rows[m_indexed].id] = m_indexed;
    const auto found = m_indexById.find(id);
    return found == m_indexById.end() ? -1 : int(found->second);
}

void TranscriptModel::apply(ChangeSet changes)
{
    for (const ChangeSet::Removal &removal : changes.removals)
        remove(removal);
    for (ChangeSet::Insertion &insertion : changes.insertions)
        insert(insertion);
    for (ChangeSet::Update &update : changes.updates) {
        Q_ASSERT(m_rows.at(update.index).id == update.row.id);
        m_rows[update.index] = std::move(update.row);
        emit dataChanged(index(int(update.index)), index(int(update.index)));
    }
    for (const ChangeSet::Append &append : changes.appends) {
        const bool rewroteSeam = appendText(m_rows[append.index].text, append.text);
        const QModelIndex changed = index(int(append.index));
        emit dataChanged(changed, changed, rewroteSeam ? QList<int>() : QList<int>{Qt::DisplayRole});
    }
}

void TranscriptModel::remove(const ChangeSet::Removal &removal)
{
    if (removal.count == 0)
        return;
    beginRemoveRows({}, int(removal.index), int(removal.index + removal.count) - 1);
    const auto first = m_rows.begin() + ptrdiff_t(removal.index);
    for (const Row &row : std::span(first, removal.count))
        m_indexById.erase(row.id);
    m_rows.erase(first, first + ptrdiff_t(removal.count));
    m_indexed = std::min(m_indexed, removal.index);
    endRemoveRows();
}

void TranscriptModel::insert(ChangeSet::Insertion &insertion)
{
    if (insertion.rows.empty())
        return;
    beginInsertRows({}, int(insertion.index), int(insertion.index + insertion.rows.size()) - 1);
    m_rows.insert(m_rows.begin() + ptrdiff_t(insertion.index), std::move_iterator(insertion.rows.begin()),
                  std::move_iterator(insertion.rows.end()));
    m_indexed = std::min(m_indexed, insertion.index);
    endInsertRows();
}

} // namespace sightglass
