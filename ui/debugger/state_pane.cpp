#include "ui/debugger/state_pane.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/json_view.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/notices.h"

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sightglass {
namespace {

constexpr size_t mostChanges = 200;
constexpr int changeHeight = 22;

/// The start of a value as JSON, at a cost that does not depend on its size.
void appendExcerpt(std::string &text, const Json &value)
{
    constexpr size_t longest = 200;
    if (!value.isObject() && !value.isArray()) {
        text += (value.isString() ? Json(abbreviated(value.string(), longest)) : value).serialize();
        return;
    }
    text += value.isObject() ? '{' : '[';
    for (size_t index = 0; index < value.size() && text.size() < longest; ++index) {
        text += index > 0 ? ", " : "";
        if (value.isObject())
            text += Json(value.members()[index].key).serialize() + ": ";
        appendExcerpt(text, value.isObject() ? value.members()[index].value : value.at(index));
    }
    text += text.size() >= longest ? "…" : value.isObject() ? "}" : "]";
}

class ChangeDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {0, theme().px(changeHeight)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QString text = index.data().toString();
        const Color hue = text.startsWith('+') ? Color::Success : Color::Danger;
        painter->fillRect(option.rect, theme().tint(hue));
        painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), theme().color(hue));
        paintText(*painter, option.rect.adjusted(theme().px(16), 0, -theme().px(8), 0), text, Type::Data,
                  hue);
        if (option.state & QStyle::State_HasFocus)
            paintFocusRing(*painter, option.rect, metrics::inlineRadius);
    }
};

} // namespace

/// A line for each value that went, and one for each that came.
class DifferenceView : public QListWidget
{
public:
    DifferenceView()
    {
        setAccessibleName(StatePane::tr("State difference"));
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setItemDelegate(new ChangeDelegate(this));
    }

    void present(const std::vector<JsonChange> &changes)
    {
        constexpr int mostLines = 4;
        clear();
        m_paths.clear();
        for (const JsonChange &change : changes) {
            add("- ", change.path, change.before);
            add("+ ", change.path, change.after);
        }
        setFixedHeight(std::min(count(), mostLines) * theme().px(changeHeight));
        setVisible(count() > 0);
    }

    const JsonPath &pathAt(int row) const { return m_paths.at(row); }

private:
    void add(const char *sign, const JsonPath &path, const Json &value)
    {
        if (!value.exists())
            return;
        std::string excerpt;
        appendExcerpt(excerpt, value);
        m_paths.push_back(path);
        addItem(textOf(sign + pointerOf(path) + ": " + excerpt));
    }

    std::vector<JsonPath> m_paths;
};

StatePane::StatePane(DebugSession &session)
    : SessionPane(session)
    , m_step(new Label(Type::Secondary, Color::Muted))
    , m_difference(new DifferenceView)
    , m_state(new JsonView)
    , m_noState(new EmptyState)
    , m_field(new Label(Type::Secondary, Color::Muted))
    , m_lastChange(makeAction(this, tr("Go to its last change"), Qt::Key_L, Icon::Clock))
{
    m_state->setAccessibleName(tr("State at the cursor"));
    m_state->setSelectable();
    m_noState->present(Icon::Info, Color::Faint, tr("There is no shared state at this point"),
                       tr("The messages are on the Transcript tab."));
    m_noState->hide();
    QAction *copy = makeAction(this, tr("Copy the state"), {}, Icon::Copy);
    connect(copy, &QAction::triggered, this,
            [this] { copyBytes(m_state->lines().value().serialize(Json::Layout::Indented)); });
    connect(m_state, &JsonView::selectionChanged, this, &StatePane::showField);
    connect(m_lastChange, &QAction::triggered, this, &StatePane::goToLastChange);
    connect(m_difference, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && row < m_difference->count())
            m_state->select(m_difference->pathAt(row));
    });
    setLayout(column({}, {row({8, {16, 2, 8, 2}}, {Grow{m_step}, iconButton(copy)}), m_difference,
                          Grow{m_state}, Grow{m_noState}, Stretch{},
                          new Pane(Color::Canvas, Qt::TopEdge,
                                   row({8, {16, 2, 8, 2}},
                                       {Grow{m_field}, textButton(m_lastChange, ButtonKind::Link)}))}));
}

void StatePane::refresh()
{
    if (std::exchange(m_shown, cursorPosition()) == cursorPosition())
        return;
    const auto [before, after] = timeline().states().transitionAt(cursorPosition());
    const std::vector<JsonChange> changes = differenceOf(before, after, mostChanges);
    const QSignalBlocker blocker(m_difference);
    m_difference->present(changes);
    m_state->compare(before, after);
    // A selected field is kept in sight, for stepping back to where it did not exist.
    const bool isEmpty = changes.empty() && after.isObject() && after.size() == 0 && !m_state->selectedPath();
    m_state->setVisible(!isEmpty);
    m_noState->setVisible(isEmpty);
    describeStep(changes.size());
    showField();
}

void StatePane::describeStep(size_t changeCount)
{
    const auto marks = timeline().problemMarksAt(cursorPosition());
    const bool hasFailed = std::ranges::count(marks, &rules::patchFailed, &ProblemMark::rule) > 0;
    const QString count = countText(qint64(changeCount), Noun::Change);
    const QString what = hasFailed                  ? tr("the patch failed, and changed nothing")
                       : changeCount == 0           ? tr("no change")
                       : changeCount >= mostChanges ? tr("the first %1").arg(count)
                                                    : count;
    m_step->setColor(hasFailed ? Color::Danger : Color::Muted);
    m_step->setText(cursorPosition() == 0
                        ? tr("Before the first event")
                        : QString("%1 → %2 · %3")
                              .arg(numberText(cursorPosition() - 1), numberText(cursorPosition()), what));
}

void StatePane::showField()
{
    const std::optional<JsonPath> &path = m_state->selectedPath();
    m_lastChange->setEnabled(path.has_value());
    m_field->setText(!path           ? tr("Select a field to find what changed it.")
                     : path->empty() ? tr("The whole state")
                                     : textOf(pointerOf(*path)));
}

// From a change, this goes on to the one before.
void StatePane::goToLastChange()
{
    const JsonPath &path = *m_state->selectedPath();
    if (const Position found =
            timeline().states().lastChange(path, std::max<Position>(cursorPosition(), 1) - 1);
        found > 0)
        session().seek(found);
    else
        m_field->setText(
            tr("No earlier event changed %1.").arg(path.empty() ? tr("the state") : textOf(pointerOf(path))));
}

} // namespace sightglass
