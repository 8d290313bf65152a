#include "ui/debugger/event_list.h"

#include "ui/debugger/data_table.h"
#include "ui/debugger/event_model.h"
#include "ui/theme/painting.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sightglass {
namespace {

/// Below it the filter takes two lines, and the summary gets the room of the size.
constexpr int narrowWidth = 700;

/// Switches one family of events on and off.
class FamilyChip : public QAbstractButton
{
public:
    FamilyChip(const QString &name, Color hue)
        : m_hue(hue)
    {
        setText(name);
        setCheckable(true);
        setChecked(true);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        onThemeChanged(this, [this] { updateGeometry(); });
    }

    QSize sizeHint() const override { return pillSize({text(), m_hue}); }
    QSize minimumSizeHint() const override { return {sizeHint().height(), sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (isChecked()) {
            paintPill(painter, rect(), {text(), m_hue});
        } else {
            paintBox(painter, rect(), metrics::pillHeight / 2, {}, theme().color(Color::Border));
            paintText(painter, rect(), text(), Type::Caption, Color::Faint, Qt::AlignHCenter);
        }
        if (hasFocus())
            paintFocusRing(painter, rect(), metrics::pillHeight / 2);
    }

private:
    Color m_hue;
};

class EventDelegate : public QStyledItemDelegate
{
public:
    EventDelegate(const DebugSession &session, EventModel *model)
        : QStyledItemDelegate(model)
        , m_session(session)
        , m_model(*model)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const EventGroup &group = m_model.groupAt(index.row());
        const EventRecord &event = m_session.timeline().event(group.first);
        const bool hasHappened = group.first <= m_session.cursor();
        QRect rect = DataTable::paintCell(*painter, option);
        const QString text = index.data().toString();
        if (index.column() == EventModel::TypeColumn) {
            paintDot(*painter, rect, hueOf(event.family()), hasHappened);
            rect.setLeft(rect.left() + theme().px(DataTable::markRoom));
            paintText(*painter, rect, text, Type::Data,
                      hasHappened && !event.isBareFrame ? Color::Text : Color::Faint);
        } else if (index.column() == EventModel::SummaryColumn) {
            paintText(*painter, rect, text, Type::Interface, hasHappened ? Color::Muted : Color::Faint);
        } else {
            paintText(*painter, rect, text, Type::Data, Color::Faint, Qt::AlignRight);
        }
        if (index.column() == EventModel::NumberColumn && event.hasProblem)
            paintIcon(*painter, QRect(rect.topLeft(), QSize(theme().px(13), rect.height())),
                      Icon::TriangleAlert, Color::Warning);
    }

private:
    static void paintDot(QPainter &painter, const QRect &cell, Color hue, bool isFilled)
    {
        const double side = theme().px(7);
        const QColor color = theme().color(hue);
        paintBox(painter, QRectF(cell.left(), cell.top() + (cell.height() - side) / 2, side, side), 4,
                 isFilled ? color : QColor(), color);
    }

    const DebugSession &m_session;
    const EventModel &m_model;
};

} // namespace

EventList::EventList(DebugSession &session)
    : SessionPane(session)
    , m_model(new EventModel(session.timeline(), this))
    , m_table(new DataTable(tr("Events"), m_model, EventModel::TypeColumn))
    , m_search(new QLineEdit)
    , m_groupsDeltas(new QCheckBox(tr("Group deltas")))
    , m_widen(makeAction(this, tr("Show all events"), Qt::Key_Escape))
    , m_noMatch(new Label(Type::Secondary, Color::Faint, tr("No event passes the filter.")))
{
    makeTable();
    m_rowNote = new Pane(
        Color::Chrome, Qt::BottomEdge,
        row({8, {16, 2, 8, 2}}, {Grow{new Label(Type::Secondary, Color::Muted,
                                                tr("Only the events of one row of the chat are listed."))},
                                 textButton(m_widen, ButtonKind::Link)}));
    m_noMatch->setContentsMargins(16, 8, 16, 8);
    setLayout(column({}, {makeFilterBar(), m_rowNote, m_noMatch, Grow{m_table}}));
    setFocusProxy(m_table);
    connect(m_widen, &QAction::triggered, this, [this] { narrowToRow(0); });
    followTheme(this, [this] { fitColumns(); });
    applyFilter();
}

void EventList::narrowToRow(RowId row)
{
    m_row = row;
    const QSignalBlocker blocker(m_search);
    m_search->clear();
    for (QAbstractButton *family : std::as_const(m_families))
        family->setChecked(true);
    applyFilter();
}

QWidget *EventList::makeFilterBar()
{
    m_search->setAccessibleName(tr("Filter"));
    m_search->setPlaceholderText(tr("Filter by type, id or text"));
    connect(m_search, &QLineEdit::textChanged, this, &EventList::applyFilter);
    connect(m_search, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    QAction *find = makeAction(this, tr("Filter the events"));
    find->setShortcuts({Qt::Key_Slash, QKeySequence::Find});
    addAction(find);
    connect(find, &QAction::triggered, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });

    QBoxLayout *chips = row({4}, {});
    for (const QString &name :
         {tr("Text"), tr("Reasoning"), tr("Tools"), tr("State"), tr("Lifecycle"), tr("Other")}) {
        m_families.append(new FamilyChip(name, hueOf(Family(m_families.size()))));
        chips->addWidget(m_families.last());
        connect(m_families.last(), &QAbstractButton::clicked, this, &EventList::applyFilter);
    }
    m_groupsDeltas->setChecked(true);
    connect(m_groupsDeltas, &QCheckBox::toggled, this, &EventList::applyFilter);
    chips->addSpacing(6);
    chips->addWidget(m_groupsDeltas, 0, Qt::AlignRight);
    m_filterBar = row({4, {16, 4, 12, 4}}, {Grow{widgetOf(row({0, {0, 0, 6, 0}}, {Grow{m_search}}))}, chips});
    return new Pane(Color::Canvas, Qt::BottomEdge, m_filterBar);
}

void EventList::resizeEvent(QResizeEvent *)
{
    m_filterBar->setDirection(isNarrow() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    fitColumns();
}

bool EventList::isNarrow() const
{
    return width() < theme().px(narrowWidth);
}

void EventList::makeTable()
{
    m_table->setItemDelegate(new EventDelegate(session(), m_model));
    m_table->horizontalHeader()->setSectionResizeMode(EventModel::SummaryColumn, QHeaderView::Stretch);
    connect(m_table, &DataTable::rowChosen, this,
            [this](int row) { session().seek(m_shownCursor = m_model->groupAt(row).last); });
}

void EventList::applyFilter()
{
    EventFilter filter{.text = m_search->text().trimmed().toStdString(),
                       .row = m_row,
                       .groupsDeltas = m_groupsDeltas->isChecked()};
    for (int family = 0; family < familyCount; ++family)
        filter.families[family] = m_families[family]->isChecked();
    m_model->setFilter(std::move(filter));
    m_rowNote->setVisible(m_row != 0);
    m_shownCursor = UINT32_MAX;
    refresh();
}

void EventList::refresh()
{
    m_model->catchUp();
    m_noMatch->setVisible(m_model->rowCount() == 0 && timeline().end() > 0);
    m_table->setColumnHidden(EventModel::TimeColumn, !timeline().hasTimes());
    if (std::exchange(m_shownCursor, cursorPosition()) != cursorPosition())
        selectCursor();
    m_table->viewport()->update();
}

void EventList::selectCursor()
{
    const int row = m_model->rowAt(cursorPosition());
    m_table->showRowAsCurrent(row, row >= 0 && m_model->groupAt(row).last >= cursorPosition());
}

void EventList::fitColumns()
{
    m_table->setColumnWidth(EventModel::NumberColumn, theme().px(80));
    m_table->setColumnWidth(EventModel::TimeColumn, theme().px(76));
    m_table->setColumnWidth(EventModel::TypeColumn, theme().px(isNarrow() ? 200 : 260));
    m_table->setColumnHidden(EventModel::SizeColumn, isNarrow());
    m_table->setColumnWidth(EventModel::SizeColumn, theme().px(80));
}

} // namespace sightglass
