#pragma once

#include "core/threads/row_table.h"

#include <QAbstractListModel>

#include <unordered_map>

namespace sightglass {

/// The rows of one conversation, read from their table. It is never reset, since that would lose a reader's
/// place.
class TranscriptModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit TranscriptModel(const RowTable &table, QObject *parent = nullptr);

    int rowCount(const QModelIndex &parent = {}) const override;
    /// Qt::DisplayRole is the row's text. dataChanged() names it alone when that text has only grown.
    QVariant data(const QModelIndex &index, int role) const override;

    const Row &rowAt(int index) const { return rows()[index]; }
    const std::vector<Row> &rows() const { return m_table.rows(); }
    /// -1 if there is no such row.
    int indexOf(RowId id) const;

private:
    const RowTable &m_table;
    // Right for the first m_indexed rows and brought up to date on demand, so a change near the end
    // costs the same however many rows precede it.
    mutable std::unordered_map<RowId, size_t> m_indexById;
    mutable size_t m_indexed = 0;
};

} // namespace sightglass
