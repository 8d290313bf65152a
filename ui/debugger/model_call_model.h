#pragma once

#include "core/debugger/timeline.h"

#include <QAbstractTableModel>

namespace sightglass {

class PriceBook;

/// The model calls of a timeline, on every branch.
class ModelCallModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column {
        NumberColumn,
        ModelColumn,
        StepColumn,
        InputColumn,
        CachedColumn,
        OutputColumn,
        ReasoningColumn,
        FirstTokenColumn,
        DurationColumn,
        CostColumn,
        ColumnCount
    };

    ModelCallModel(const Timeline &timeline, const PriceBook &book, QObject *parent);

    /// Takes in what the timeline has gained, and the prices as they are.
    void catchUp();

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// Empty if unknown.
    QString cellText(const ModelCallRecord &call, Column column) const;

    const Timeline &m_timeline;
    const PriceBook &m_book;
    int m_count = 0;
};

} // namespace sightglass
