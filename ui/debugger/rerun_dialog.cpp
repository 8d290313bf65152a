#include "ui/debugger/rerun_dialog.h"

#include "core/threads/thread_session.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace sightglass {

std::vector<RerunPoint> rerunPointsOf(const DebugSession &session)
{
    const Timeline &timeline = session.timeline();
    const std::vector<Row> last = timeline.rows().rowsAt(session.cursor(), 1).rows;
    const TurnStart *turn = last.empty() || !session.debugged().connection()
                              ? nullptr
                              : session.debugged().turnOf(last.front().id);
    if (!turn)
        return {};
    std::vector<RerunPoint> points;
    points.push_back({RerunDialog::tr("The start of this turn"), last.front().id, {}, turn->state});
    const std::vector<CheckpointMark> &marks = timeline.checkpoints();
    const auto next = std::ranges::upper_bound(marks, session.cursor(), {}, &CheckpointMark::position);
    if (next != marks.begin()
        && std::prev(next)->position >= timeline.firstOf(*timeline.runAt(session.cursor()))) {
        const CheckpointMark &mark = *std::prev(next);
        points.push_back({RerunDialog::tr("The checkpoint at event %1").arg(mark.position), last.front().id,
                          mark.id, timeline.states().stateAt(session.cursor())});
    }
    return points;
}

RerunDialog::RerunDialog(ThreadSession &thread, std::vector<RerunPoint> points, QWidget *parent)
    : QDialog(parent)
    , m_thread(thread)
    , m_points(std::move(points))
    , m_from(new QComboBox)
    , m_state(dataBox(tr("State")))
    , m_refusal(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
{
    setWindowTitle(tr("Run again"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_from->setAccessibleName(tr("From"));
    m_state->setReadOnly(false);
    m_refusal->hide();
    connect(m_from, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_state->setPlainText(textOf(m_points[index].state.serialize(Json::Layout::Indented)));
    });
    for (const RerunPoint &point : m_points)
        m_from->addItem(point.name);

    QAction *cancel = makeAction(this, tr("Cancel"));
    QAction *start = makeAction(this, tr("Run"), tr("Ctrl+Return"), Icon::Play);
    connect(cancel, &QAction::triggered, this, &QDialog::reject);
    connect(start, &QAction::triggered, this, &RerunDialog::run);
    setLayout(column(
        {12, {20, 20, 20, 20}},
        {new Label(Type::PaneTitle, Color::Text, windowTitle()),
         row({8}, {new Label(Type::Interface, Color::Muted, tr("From")), Grow{m_from}}),
         new Label(Type::Secondary, Color::Muted,
                   tr("The agent starts with this state. What it did before is kept as an earlier attempt."),
                   Label::Overflow::Wrap),
         Grow{m_state}, m_refusal,
         row({8}, {Stretch{}, textButton(cancel, ButtonKind::Outlined),
                   textButton(start, ButtonKind::Primary)})}));
    resize(theme().px(600), theme().px(520));
    m_state->setFocus();
}

void RerunDialog::run()
{
    const RerunPoint &point = m_points[m_from->currentIndex()];
    // toPlainText() would turn a no-break space inside a string into a plain one.
    const Result<Json> state =
        Json::parse(m_state->document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString());
    if (!state)
        return m_refusal->showText(tr("The state is not JSON: %1.").arg(textOf(state.error().message)));
    if (point.state.isObject() && !state->isObject())
        return m_refusal->showText(tr("The state must be a JSON object."));
    if (const Result<> started = m_thread.runAgain(point.row, point.checkpoint, point.state, *state);
        !started)
        return m_refusal->showText(textOf(started.error().message));
    accept();
}

} // namespace sightglass
