#pragma once

#include <QTableView>

namespace sightglass {

/// A table of whole rows as the debugger has them. Its cells are the owner's to paint.
class DataTable : public QTableView
{
    Q_OBJECT

public:
    static constexpr int cellPadding = 8;
    static constexpr int markRoom = 14;

    /// The cells of `markedColumn` begin with a mark.
    DataTable(const QString &name, QAbstractItemModel *model, int markedColumn);

    /// Without saying that it was chosen. Unless `isSelected`, it is only where the keys go on from.
    void showRowAsCurrent(int row, bool isSelected);
    /// Paints a cell's background, and returns the room for its text.
    static QRect paintCell(QPainter &painter, const QStyleOptionViewItem &option);

signals:
    /// By a click or a key.
    void rowChosen(int row);

private:
    bool m_isSelecting = false;
};

} // namespace sightglass
