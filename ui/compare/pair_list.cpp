#include "ui/compare/pair_list.h"

#include "ui/compare/pair_cell.h"
#include "ui/compare/pair_model.h"
#include "ui/theme/theme.h"

#include <QCache>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace sightglass {

class PairDelegate : public QStyledItemDelegate
{
public:
    PairDelegate(const PairModel &model, QAbstractItemView *view)
        : QStyledItemDelegate(view)
        , m_model(model)
        , m_view(*view)
    {
    }

    void toggle(const QModelIndex &index)
    {
        if (!m_opened.remove(index.row()))
            m_opened.insert(index.row());
        m_cells.remove(index.row());
        m_heights.remove(index.row());
        emit sizeHintChanged(index);
    }

    void forgetLayouts() const
    {
        m_cells.clear();
        m_heights.clear();
    }

    void forgetRows()
    {
        forgetLayouts();
        m_opened.clear();
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        followWidth();
        if (!m_heights.contains(index.row())) {
            const Cells &cells = cellsOf(index.row());
            m_heights.insert(index.row(), std::max(cells.left.height(), cells.right.height()) + 1);
        }
        return {m_width, m_heights.value(index.row())};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        followWidth();
        const QRect rect = option.rect.adjusted(0, 0, 0, -1);
        const int half = m_width / 2;
        painter->save();
        painter->setClipRect(option.rect & m_view.viewport()->rect());
        if (m_model.pairAt(index.row()).differs)
            painter->fillRect(rect, theme().color(Color::Raised));
        painter->fillRect(rect.left(), option.rect.bottom(), rect.width(), 1, theme().color(Color::Border));
        painter->fillRect(rect.left() + half - 1, rect.top(), 1, rect.height(), theme().color(Color::Border));
        const Cells &cells = cellsOf(index.row());
        cells.left.paint(*painter, QRect(rect.topLeft(), QSize(half, rect.height())));
        cells.right.paint(*painter, rect.adjusted(half, 0, 0, 0));
        if (index == m_view.currentIndex()) {
            painter->setPen(theme().color(Color::Accent));
            painter->drawRect(rect.adjusted(0, 0, -1, -1));
        }
        painter->restore();
    }

private:
    struct Cells {
        PairCell left;
        PairCell right;
    };
    static constexpr int mostCachedRows = 100;

    void followWidth() const
    {
        if (std::exchange(m_width, m_view.viewport()->width()) != m_width)
            forgetLayouts();
    }

    const Cells &cellsOf(int row) const
    {
        using enum PairCell::Detail;
        if (!m_cells.contains(row)) {
            const Comparison::Pair &pair = m_model.pairAt(row);
            const PairCell::Detail detail = m_opened.contains(row) ? Everything
                                          : pair.differs           ? Differences
                                                                   : Line;
            m_cells.insert(row, new Cells{{pair, PairCell::Half::Left, detail, m_width / 2},
                                          {pair, PairCell::Half::Right, detail, m_width / 2}});
        }
        return *m_cells.object(row);
    }

    const PairModel &m_model;
    const QAbstractItemView &m_view;
    QSet<int> m_opened;
    mutable int m_width = 0;
    mutable QCache<int, Cells> m_cells{mostCachedRows};
    mutable QHash<int, int> m_heights;
};

PairList::PairList(PairModel &model)
    : m_model(model)
    , m_delegate(new PairDelegate(model, this))
{
    setAccessibleName(tr("Comparison"));
    setModel(&model);
    setItemDelegate(m_delegate);
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // One that came and went would change the width, and with it the heights that made it come.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAutoFillBackground(false);
    connect(&model, &PairModel::modelAboutToBeReset, this, [this] { m_delegate->forgetRows(); });
    connect(this, &PairList::clicked, m_delegate, &PairDelegate::toggle);
    followTheme(this, [this] {
        m_delegate->forgetLayouts();
        verticalScrollBar()->setSingleStep(theme().lineHeight(Type::Interface));
        scheduleDelayedItemsLayout();
    });
}

void PairList::step(int direction)
{
    const int row = m_model.nextDifference(currentIndex().row(), direction);
    if (row < 0)
        return;
    setCurrentIndex(m_model.index(row));
    scrollTo(currentIndex(), PositionAtTop);
    // A little of what led up to it stays in view.
    const int context = theme().px(2 * metrics::inputHeight) - visualRect(currentIndex()).top();
    verticalScrollBar()->setValue(verticalScrollBar()->value() - std::max(0, context));
}

void PairList::keyPressEvent(QKeyEvent *event)
{
    const bool toggles =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (toggles && currentIndex().isValid())
        m_delegate->toggle(currentIndex());
    else
        QListView::keyPressEvent(event);
}

} // namespace sightglass
