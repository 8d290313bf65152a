#include "ui/models/transcript_model.h"

#include "core/json/text.h"

namespace sightglass {

TranscriptModel::TranscriptModel(const RowTable &table, QObject *parent)
    : QAbstractListModel(parent)
    , m_table(table)
{
    // Views may ask for an index when they hear of a change, so it is only then that ours are given up.
    connect(&table, &RowTable::aboutToRemove, this, [this](int first, int last) {
        beginRemoveRows({}, first, last);
        for (int index = first; index <= last; ++index)
            m_indexById.erase(rowAt(index).id);
        m_indexed = std::min(m_indexed, size_t(first));
    });
    connect(&table, &RowTable::removed, this, &TranscriptModel::endRemoveRows);
    connect(&table, &RowTable::aboutToInsert, this, [this](int first, int last) {
        beginInsertRows({}, first, last);
        m_indexed = std::min(m_indexed, size_t(first));
    });
    connect(&table, &RowTable::inserted, this, &TranscriptModel::endInsertRows);
    connect(&table, &RowTable::changed, this, [this](int row) { emit dataChanged(index(row), index(row)); });
    connect(&table, &RowTable::grown, this,
            [this](int row) { emit dataChanged(index(row), index(row), {Qt::DisplayRole}); });
}

int TranscriptModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(rows().size());
}

QVariant TranscriptModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    return QString::fromStdString(toValidUtf8(rowAt(index.row()).text.read()));
}

int TranscriptModel::indexOf(RowId id) const
{
    for (; m_indexed < rows().size(); ++m_indexed)
        m_indexById[rows()[m_indexed].id] = m_indexed;
    const auto found = m_indexById.find(id);
    return found == m_indexById.end() ? -1 : int(found->second);
}

} // namespace sightglass
