#include "ui/debugger/rerun_dialog.h"

#include "core/json/string_map.h"
#include "core/threads/thread_session.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QComboBox>

#include <utility>

namespace sightglass {
namespace {

/// One of the turn that was under way there: the user's message if that is near, since no edit removes it.
RowId rowOfTurnAt(const Timeline &timeline, Position position)
{
    constexpr size_t nearest = 200;
    const std::vector<Row> rows = timeline.rows().rowsAt(position, nearest).rows;
    const auto said =
        std::find_if(rows.rbegin(), rows.rend(), [](const Row &row) { return row.speaker == Speaker::User; });
    return said != rows.rend() ? said->id : rows.empty() ? 0 : rows.back().id;
}

/// The step that began last before `position` in its run; empty if none did.
QString stepBefore(const Timeline &timeline, Position position)
{
    const std::deque<Span> &spans = timeline.spans();
    for (auto span = std::make_reverse_iterator(std::ranges::upper_bound(spans, position, {}, &Span::first));
         span != spans.rend() && span->kind != Span::Kind::Run; ++span) {
        if (span->kind == Span::Kind::Step)
            return textOf(span->name);
    }
    return {};
}

} // namespace

RerunDialog *RerunDialog::create(const DebugSession &session, QWidget *parent)
{
    std::vector<Point> points = pointsOf(session);
    return points.empty() ? nullptr : new RerunDialog(session, std::move(points), new QComboBox, parent);
}

std::vector<RerunDialog::Point> RerunDialog::pointsOf(const DebugSession &session)
{
    const Timeline &timeline = session.timeline();
    std::vector<Point> points;
    StringSet listed;
    for (const CheckpointMark &mark : timeline.checkpoints()) {
        if (!listed.insert(mark.id).second)
            continue;
        const QString step = stepBefore(timeline, mark.position);
        const QString place = step.isEmpty() ? tr("at its start") : tr("after %1").arg(step);
        points.push_back({tr("Run %1, %2 · event %3")
                              .arg(QString::number(timeline.runAt(mark.position)->number), place,
                                   QString::number(mark.position)),
                          mark.position, mark.id});
    }
    // A turn's first checkpoint is its start, and has the messages too.
    const Run *run = timeline.runAt(session.cursor());
    const bool hasCheckpoint = run && std::ranges::any_of(points, [&](const Point &point) {
                                   return timeline.runAt(point.position) == run;
                               });
    if (!hasCheckpoint && session.debugged().turnOf(rowOfTurnAt(timeline, session.cursor())))
        points.insert(std::ranges::upper_bound(points, session.cursor(), {}, &Point::position),
                      {tr("The start of this turn"), session.cursor()});
    return points;
}

RerunDialog::RerunDialog(const DebugSession &session, std::vector<Point> points, QComboBox *from,
                         QWidget *parent)
    : StateDialog(session.debugged(), tr("Run again"),
                  tr("The agent starts with this state. What it did before is kept as an earlier attempt."),
                  row({8}, {new Label(Type::Interface, Color::Muted, tr("From")), Grow{from}}), parent)
    , m_session(session)
    , m_points(std::move(points))
    , m_from(from)
{
    addCommand(makeAction(this, tr("Run"), tr("Ctrl+Return"), Icon::Play), ButtonKind::Primary,
               std::bind_front(&RerunDialog::run, this));
    m_from->setAccessibleName(tr("From"));
    const Timeline &timeline = session.timeline();
    const Run *run = timeline.runAt(session.cursor());
    // After a finished turn's last checkpoint nothing is left to run, so the end stands for the run's start.
    const bool isAtEnd = run && run->outcome == Outcome::Success && session.cursor() == timeline.lastOf(*run);
    int chosen = 0;
    for (const Point &point : m_points) {
        const bool isFirstOfRun =
            timeline.runAt(point.position) == run && timeline.runAt(m_points[chosen].position) != run;
        if (isFirstOfRun || (!isAtEnd && point.position <= session.cursor()))
            chosen = m_from->count();
        m_from->addItem(point.name);
    }
    m_from->setCurrentIndex(chosen);
    connect(m_from, &QComboBox::currentIndexChanged, this, &RerunDialog::choose);
    choose(chosen);
}

void RerunDialog::choose(int index)
{
    const Point &point = m_points[index];
    if (!point.checkpoint.empty() && debugged().has(Capability::Breakpoints))
        return load(point.checkpoint);
    const TurnStart *turn = debugged().turnOf(rowOfTurnAt(m_session.timeline(), point.position));
    present(turn && point.checkpoint.empty() ? turn->state
                                             : m_session.timeline().states().stateAt(point.position));
}

Result<> RerunDialog::run(const Json &before, const Json &after)
{
    const Point &point = m_points[m_from->currentIndex()];
    const RowId row = rowOfTurnAt(m_session.timeline(), point.position);
    if (std::exchange(m_hasSwitchedAttempt, false) || row == 0 || debugged().turnOf(row))
        return debugged().attempt({.row = row, .checkpoint = point.checkpoint, .state = {{before, after}}});
    // It lies in an attempt that the chat does not show.
    Result<> switched = debugged().showAttempt(row, 0);
    m_hasSwitchedAttempt = bool(switched);
    if (switched)
        tryAgainAtRest();
    return switched;
}

} // namespace sightglass
