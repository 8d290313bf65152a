#pragma once

#include "core/compare/comparison.h"

#include <QAbstractListModel>

namespace sightglass {

/// A comparison's pairs, one to a row. Its text for each is the command line's.
class PairModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setComparison(Comparison comparison);
    const Comparison &comparison() const { return m_comparison; }
    const Comparison::Pair &pairAt(int row) const { return m_comparison.pairs.at(size_t(row)); }
    /// The nearest row after `row` in that direction that differs, going round at the ends; -1 if none does.
    int nextDifference(int row, int direction) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    Comparison m_comparison;
};

} // namespace sightglass
