#pragma once

#include "ui/widgets/entry_model.h"

#include <QListView>

class QMenu;

namespace sightglass {

class Ticker;

/// A list of any model whose rows are ListEntry values.
class EntryList : public QListView
{
    Q_OBJECT

public:
    explicit EntryList(QAbstractItemModel *model);

    /// Gives the row under the pointer a small button.
    void setRowButton(Icon icon, const QString &toolTip);
    std::optional<Icon> rowButtonIcon() const { return m_buttonIcon; }
    bool hasRowButton(const QModelIndex &index) const;
    static QRect rowButtonRect(const QRect &row);
    /// Shows a menu at that row, and deletes it once it has closed.
    void popUp(QMenu *menu, int row);

signals:
    /// By a click or by Enter.
    void rowChosen(int row);
    void rowButtonClicked(int row);
    /// By the right button or the menu key, for a row that has a button.
    void rowMenuRequested(int row);

protected:
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QModelIndex rowWithButtonAt(const QPoint &point) const;
    bool handleRowButton(const QMouseEvent &event);
    QRegion thinkingRows() const;

    Ticker *m_ticker;
    std::optional<Icon> m_buttonIcon;
    QString m_buttonToolTip;
    QPersistentModelIndex m_pressedButton;
};

} // namespace sightglass
