#include "ui/widgets/entry_list.h"

#include "ui/theme/painting.h"
#include "ui/widgets/ticker.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace sightglass {
namespace {

ListEntry entryAt(const QModelIndex &index)
{
    return index.data(ListEntry::role).value<ListEntry>();
}

/// Paints the icon or the dots at the left of `line`, and takes their room from it.
void paintMark(QPainter &painter, QRect &line, const ListEntry &entry)
{
    if (entry.dot) {
        const int side = theme().px(7);
        const QRect dot(line.left(), line.top() + (line.height() - side + 1) / 2, side, side);
        paintBox(painter, dot, metrics::controlRadius, theme().color(*entry.dot));
        line.setLeft(dot.right() + theme().px(9));
        return;
    }
    if (!entry.isThinking && !entry.icon)
        return;
    const QRect mark(line.topLeft(), QSize(theme().px(entry.isThinking ? 16 : 13), line.height()));
    if (entry.isThinking)
        paintThinkingDots(painter, mark, entry.hue);
    else
        paintIcon(painter, mark, *entry.icon, entry.hue);
    line.setLeft(mark.right() + theme().px(7));
}

void paintTitle(QPainter &painter, const QRect &line, const ListEntry &entry, Type type, Color color)
{
    if (entry.markLength > 0) {
        const QRect mark(line.left() + textWidth(entry.title.left(entry.markStart), type) - 1, line.top(),
                         textWidth(entry.title.mid(entry.markStart, entry.markLength), type) + 2,
                         line.height());
        paintBox(painter, mark & line.adjusted(-1, 0, 0, 0), metrics::inlineRadius,
                 mix(theme().color(Color::Canvas), theme().color(Color::Warning), 0.3));
    }
    paintText(painter, line, entry.title, type, color);
}

class EntryDelegate : public QStyledItemDelegate
{
public:
    explicit EntryDelegate(EntryList *list)
        : QStyledItemDelegate(list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        return {0, theme().px(index.data(ListEntry::isTallRole).toBool() ? 50 : 30)};
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return new QLineEdit(parent);
    }

    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &) const override
    {
        const int inset = std::max(0, option.rect.height() - theme().px(metrics::inputHeight)) / 2;
        editor->setGeometry(option.rect.adjusted(theme().px(2), inset, -theme().px(2), -inset));
    }

    /// A row that changes while it is being renamed must not undo the typing.
    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        if (!editor->property("modified").toBool())
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const ListEntry entry = entryAt(index);
        QRect content = option.rect.adjusted(theme().px(12), 0, -theme().px(12), 0);
        if (entry.isHeading) {
            paintText(*painter, content, entry.title, Type::CaptionStrong, Color::Faint);
            return;
        }
        paintSurface(*painter, option);
        if (m_list->isPersistentEditorOpen(index))
            return;
        if (option.state.testFlag(QStyle::State_MouseOver) && m_list->hasRowButton(index)) {
            const QRect button = EntryList::rowButtonRect(option.rect);
            const int inset = theme().px(5);
            paintIcon(*painter, button.adjusted(inset, inset, -inset, -inset), *m_list->rowButtonIcon());
            content.setRight(button.left() - inset);
        }
        paintLines(*painter, content, entry, option.state.testFlag(QStyle::State_Selected));
    }

private:
    static void paintSurface(QPainter &painter, const QStyleOptionViewItem &option)
    {
        const QRect box = option.rect.adjusted(0, 1, 0, -1);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            const Color surface =
                option.state.testFlag(QStyle::State_Selected) ? Color::Selected : Color::Hover;
            paintBox(painter, box, metrics::controlRadius, theme().color(surface));
        }
        if (option.state.testFlag(QStyle::State_HasFocus)
            && option.widget->window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintFocusRing(painter, box, metrics::controlRadius);
    }

    static void paintLines(QPainter &painter, const QRect &content, const ListEntry &entry, bool selected)
    {
        const Theme &look = theme();
        const Type titleType = selected ? Type::InterfaceMedium : Type::Interface;
        const bool twoLines = !entry.detail.isEmpty();
        QRect line = content;
        if (twoLines) {
            line = QRect(content.left(), content.top() + look.px(6), content.width(), look.px(20));
            paintTitle(painter, line, entry, titleType,
                       entry.isQuiet && !selected ? Color::Muted : Color::Text);
            line = QRect(content.left(), line.bottom() + 1, content.width(), look.px(18));
        }
        if (const int taken =
                paintText(painter, line, entry.trailing, Type::Caption, Color::Faint, Qt::AlignRight))
            line.setRight(line.right() - taken - look.px(8));
        paintMark(painter, line, entry);
        if (twoLines)
            paintText(painter, line, entry.detail, Type::Secondary, entry.hue);
        else
            paintText(painter, line, entry.title, titleType, Color::Muted);
    }

    const EntryList *m_list;
};

} // namespace

EntryList::EntryList(QAbstractItemModel *model)
    : m_ticker(new Ticker(this, animationInterval))
{
    setModel(model);
    setItemDelegate(new EntryDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    onThemeChanged(this, [this] { scheduleDelayedItemsLayout(); });
    connect(this, &QListView::clicked, this,
            [this](const QModelIndex &index) { emit rowChosen(index.row()); });
    connect(m_ticker, &Ticker::ticked, this, [this] { viewport()->update(thinkingRows()); });
}

void EntryList::setRowButton(Icon icon, const QString &toolTip)
{
    m_buttonIcon = icon;
    m_buttonToolTip = toolTip;
}

bool EntryList::hasRowButton(const QModelIndex &index) const
{
    return m_buttonIcon && index.flags().testFlag(Qt::ItemIsSelectable);
}

QRect EntryList::rowButtonRect(const QRect &row)
{
    const int side = theme().px(24);
    return {row.right() - side - theme().px(4), row.top() + (row.height() - side) / 2, side, side};
}

void EntryList::popUp(QMenu *menu, int row)
{
    const QRect place = visualRect(model()->index(row, 0));
    const QPoint pointer = viewport()->mapFromGlobal(QCursor::pos());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(viewport()->mapToGlobal(place.contains(pointer) ? pointer : place.center()));
}

bool EntryList::viewportEvent(QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        if (handleRowButton(*static_cast<QMouseEvent *>(event)))
            return true;
        break;
    case QEvent::ToolTip:
        if (const auto *help = static_cast<QHelpEvent *>(event); rowWithButtonAt(help->pos()).isValid()) {
            QToolTip::showText(help->globalPos(), m_buttonToolTip, this);
            return true;
        }
        break;
    default:
        break;
    }
    return QListView::viewportEvent(event);
}

void EntryList::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()
        && state() != EditingState)
        emit rowChosen(currentIndex().row());
    else
        QListView::keyPressEvent(event);
}

void EntryList::contextMenuEvent(QContextMenuEvent *event)
{
    const QModelIndex index =
        event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (hasRowButton(index))
        emit rowMenuRequested(index.row());
}

void EntryList::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    m_ticker->setWanted(!thinkingRows().isEmpty());
}

QModelIndex EntryList::rowWithButtonAt(const QPoint &point) const
{
    const QModelIndex index = indexAt(point);
    return hasRowButton(index) && rowButtonRect(visualRect(index)).contains(point) ? index : QModelIndex();
}

bool EntryList::handleRowButton(const QMouseEvent &event)
{
    const QModelIndex index = rowWithButtonAt(event.position().toPoint());
    if (event.button() != Qt::LeftButton)
        return m_pressedButton.isValid();
    if (event.type() != QEvent::MouseButtonRelease) {
        // The second half of a double click would hit the row that has just slid under the pointer.
        m_pressedButton = event.type() == QEvent::MouseButtonPress ? index : QModelIndex();
        return index.isValid();
    }
    const QModelIndex pressed = std::exchange(m_pressedButton, {});
    if (pressed.isValid() && pressed == index)
        emit rowButtonClicked(index.row());
    return pressed.isValid() || index.isValid();
}

QRegion EntryList::thinkingRows() const
{
    QRegion region;
    for (QModelIndex index = indexAt({0, 0}); index.isValid() && visualRect(index).top() < height();
         index = index.siblingAtRow(index.row() + 1)) {
        if (entryAt(index).isThinking)
            region += visualRect(index);
    }
    return region;
}

} // namespace sightglass
