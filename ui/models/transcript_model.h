#pragma once

#include "core/transcript/change_set.h"

#include <QAbstractListModel>

#include <unordered_map>

namespace sightglass {

/// The rows of one conversation. It is never reset, since that would lose a reader's place.
class TranscriptModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    /// Qt::DisplayRole is the row's text. dataChanged() names it alone when that text has only grown.
    QVariant data(const QModelIndex &index, int role) const override;

    const Row &rowAt(int index) const { return m_rows[index]; }
    const std::vector<Row> &rows() const { return m_rows; }
    /// -1 if there is no such row.
    int indexOf(RowId id) const;

    void apply(ChangeSet changes);

private:
    void remove(const ChangeSet::Removal &removal);
    void insert(ChangeSet::Insertion &insertion);

    std::vector<Row> m_rows;
    // Right for the first m_indexed rows and brought up to date on demand, so a change near the end
    // costs the same however many rows precede it.
    mutable std::unordered_map<RowId, size_t> m_indexById;
    mutable size_t m_indexed = 0;
};

} // namespace sightglass
