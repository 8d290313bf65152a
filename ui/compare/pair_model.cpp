#include "ui/compare/pair_model.h"

#include "core/compare/report.h"

namespace sightglass {

void PairModel::setComparison(Comparison comparison)
{
    beginResetModel();
    m_comparison = std::move(comparison);
    endResetModel();
}

int PairModel::nextDifference(int row, int direction) const
{
    const int count = rowCount();
    for (int step = 0; step < count; ++step) {
        row = (row + direction + count) % count;
        if (pairAt(row).differs)
            return row;
    }
    return -1;
}

int PairModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_comparison.pairs.size());
}

QVariant PairModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
        return {};
    return QString::fromStdString(reportOf(pairAt(index.row())));
}

} // namespace sightglass
