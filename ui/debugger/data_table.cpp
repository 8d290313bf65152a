#include "ui/debugger/data_table.h"

#include "ui/theme/painting.h"
#include "ui/widgets/layout.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace sightglass {
namespace {

/// Its titles stand over the cells' text.
class DataHeader : public QHeaderView
{
public:
    explicit DataHeader(int markedColumn)
        : QHeaderView(Qt::Horizontal)
        , m_markedColumn(markedColumn)
    {
        setZoomedHeight(this, metrics::tableRowHeight);
    }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int column) const override
    {
        painter->fillRect(rect, theme().color(Color::Canvas));
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().color(Color::Border));
        const auto alignment =
            Qt::Alignment(model()->headerData(column, orientation(), Qt::TextAlignmentRole).toInt());
        const int left =
            theme().px(DataTable::cellPadding + (column == m_markedColumn ? DataTable::markRoom : 0));
        paintText(*painter, rect.adjusted(left, 0, -theme().px(DataTable::cellPadding), 0),
                  model()->headerData(column, orientation()).toString(), Type::Caption, Color::Faint,
                  alignment & Qt::AlignHorizontal_Mask);
    }

private:
    int m_markedColumn;
};

} // namespace

DataTable::DataTable(const QString &name, QAbstractItemModel *model, int markedColumn)
{
    setAccessibleName(name);
    setHorizontalHeader(new DataHeader(markedColumn));
    setModel(model);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    followTheme(this,
                [this] { verticalHeader()->setDefaultSectionSize(theme().px(metrics::tableRowHeight)); });
    const auto choose = [this](const QModelIndex &index) {
        if (!m_isSelecting && index.isValid())
            emit rowChosen(index.row());
    };
    connect(this, &QTableView::clicked, this, choose);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [choose](const QModelIndex &current, const QModelIndex &previous) {
                // A view that gains the focus makes its first row current, which nobody asked for.
                if (previous.isValid())
                    choose(current);
            });
}

void DataTable::showRowAsCurrent(int row, bool isSelected)
{
    const QScopedValueRollback selecting(m_isSelecting, true);
    const QModelIndex index = model()->index(std::max(row, 0), 0);
    selectionModel()->setCurrentIndex(index, isSelected ? QItemSelectionModel::ClearAndSelect
                                                              | QItemSelectionModel::Rows
                                                        : QItemSelectionModel::Clear);
    scrollTo(index);
}

QRect DataTable::paintCell(QPainter &painter, const QStyleOptionViewItem &option)
{
    if (option.state & QStyle::State_Selected)
        painter.fillRect(option.rect, theme().color(Color::Selected));
    return option.rect.adjusted(theme().px(cellPadding), 0, -theme().px(cellPadding), 0);
}

} // namespace sightglass
