#include "ui/widgets/entry_model.h"

#include "ui/theme/wording.h"

namespace sightglass {

QVariant ListEntry::data(int itemRole) const
{
    switch (itemRole) {
    case Qt::DisplayRole:
        return title;
    case Qt::AccessibleDescriptionRole:
        return (detail + ' ' + trailing).trimmed();
    case Qt::ToolTipRole:
        return plainToolTip(toolTip);
    case isTallRole:
        return !detail.isEmpty();
    case role:
        return QVariant::fromValue(*this);
    default:
        return {};
    }
}

void EntryModel::setEntries(const QList<ListEntry> &entries)
{
    const int count = int(entries.size());
    if (count < rowCount()) {
        beginRemoveRows({}, count, rowCount() - 1);
        m_entries.resize(count);
        endRemoveRows();
    }
    for (int row = 0; row < rowCount(); ++row) {
        if (std::exchange(m_entries[row], entries[row]) != entries[row])
            emit dataChanged(index(row), index(row));
    }
    if (count > rowCount()) {
        beginInsertRows({}, rowCount(), count - 1);
        m_entries = entries;
        endInsertRows();
    }
}

int EntryModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_entries.size());
}

QVariant EntryModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() ? m_entries[index.row()].data(role) : QVariant();
}

Qt::ItemFlags EntryModel::flags(const QModelIndex &index) const
{
    return index.isValid() && m_entries[index.row()].isHeading ? Qt::NoItemFlags
                                                               : QAbstractListModel::flags(index);
}

} // namespace sightglass
