#include "ui/approvals/card_list.h"

#include "ui/widgets/ticker.h"

#include <QStyledItemDelegate>

namespace sightglass {
namespace {

constexpr int rowHeight = 92;

class CardDelegate : public QStyledItemDelegate
{
public:
    explicit CardDelegate(CardList *list)
        : QStyledItemDelegate(list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {0, theme().px(rowHeight)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &look = theme();
        const QRect &box = option.rect;
        if (m_list->cards().idAt(index.row()) == m_list->chosenId()) {
            painter->fillRect(box, look.color(Color::Selected));
            painter->fillRect(box.left(), box.top(), look.px(2), box.height(), look.color(Color::Accent));
        } else if (option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(box, look.color(Color::Hover));
        }
        painter->fillRect(box.left(), box.bottom(), box.width(), 1, look.color(Color::Border));

        const CardEntry entry = m_list->cards().entryAt(index.row());
        const QRect badge(box.left() + look.px(18), box.top() + look.px(14), look.px(28), look.px(28));
        paintBox(*painter, badge, metrics::controlRadius, look.tint(entry.hue));
        paintIcon(*painter, badge.marginsRemoved(QMargins() + look.px(6)), entry.icon, entry.hue);
        paintLines(*painter, box.adjusted(look.px(58), look.px(12), -look.px(18), 0), entry);
    }

private:
    static void paintLines(QPainter &painter, const QRect &content, const CardEntry &entry)
    {
        const Theme &look = theme();
        const int gap = look.px(10);
        const auto lineAt = [&](int top) {
            return QRect(content.left(), content.top() + look.px(top), content.width(), look.px(20));
        };
        QRect line = lineAt(0);
        line.setRight(line.right()
                      - paintText(painter, line, entry.time, Type::Secondary, Color::Faint, Qt::AlignRight)
                      - gap);
        paintText(painter, line, entry.title, Type::InterfaceMedium, Color::Text);
        paintText(painter, lineAt(21), entry.detail, Type::Secondary, Color::Muted);

        line = lineAt(47);
        if (!entry.pill.text.isEmpty()) {
            const QSize size = pillSize(entry.pill);
            paintPill(painter, {{line.right() - size.width(), line.top()}, size}, entry.pill);
            line.setRight(line.right() - size.width() - gap);
        }
        line.setLeft(line.left() + paintText(painter, line, entry.tool, Type::Data, Color::Tool) + gap);
        if (line.width() > gap)
            paintText(painter, line, entry.source, Type::Caption, Color::Faint);
    }

    const CardList *m_list;
};

} // namespace

int CardModel::rowOf(qint64 id) const
{
    for (int row = 0, count = rowCount(); row < count; ++row) {
        if (idAt(row) == id)
            return row;
    }
    return -1;
}

QVariant CardModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleDescriptionRole))
        return {};
    const CardEntry entry = entryAt(index.row());
    if (role == Qt::AccessibleDescriptionRole)
        return QStringList{entry.detail, entry.source, entry.time}.join(", ");
    QStringList parts{entry.title, entry.tool, entry.pill.text};
    parts.removeAll(QString());
    return parts.join(", ");
}

CardList::CardList()
{
    setItemDelegate(new CardDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    onThemeChanged(this, [this] { reset(); });

    // Ages and deadlines are shown in minutes.
    auto *clock = new Ticker(this, std::chrono::seconds(20));
    clock->setWanted(true);
    connect(clock, &Ticker::ticked, viewport(), qOverload<>(&QWidget::update));
}

void CardList::showModel(CardModel *model)
{
    m_chosenId = 0;
    if (std::exchange(m_model, model) == model)
        return viewport()->update();
    const std::unique_ptr<QItemSelectionModel> former(selectionModel());
    setModel(model);
}

void CardList::choose(qint64 id)
{
    m_chosenId = id;
    if (const int row = m_model->rowOf(id); row >= 0)
        setCurrentIndex(m_model->index(row));
    viewport()->update();
    emit chosen(id);
}

void CardList::step(int rows)
{
    const int from = m_model->rowOf(m_chosenId);
    if (const int count = m_model->rowCount(); count > 0)
        choose(m_model->idAt(from < 0 ? 0 : std::clamp(from + rows, 0, count - 1)));
}

void CardList::mousePressEvent(QMouseEvent *event)
{
    if (const QModelIndex index = indexAt(event->position().toPoint()); index.isValid())
        choose(m_model->idAt(index.row()));
}

void CardList::keyPressEvent(QKeyEvent *event)
{
    const int page = std::max(1, height() / theme().px(rowHeight));
    const int all = m_model->rowCount();
    const QHash<int, int> steps{{Qt::Key_Down, 1},       {Qt::Key_Up, -1},   {Qt::Key_PageDown, page},
                                {Qt::Key_PageUp, -page}, {Qt::Key_End, all}, {Qt::Key_Home, -all}};
    if (steps.contains(event->key()))
        step(steps[event->key()]);
    else
        event->ignore();
}

} // namespace sightglass
