#include "ui/debugger/scrubber.h"

#include "core/events/rules.h"
#include "ui/debugger/axis.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace sightglass {
namespace {

constexpr int scrubberHeight = 60;
constexpr int markRow = 20;
constexpr int markSide = 12;

/// Visits those of `marks` that are in sight, and leaves out any that would overlap the one before.
void forSpacedMarks(const auto &marks, const Axis &axis, int width, const auto &visit)
{
    for (double free = Axis::gutter(); free < width;) {
        const auto mark = std::ranges::partition_point(
            marks, [&](const auto &each) { return axis.xOfPosition(each.position, width) < free; });
        if (mark == marks.end())
            return;
        const double x = axis.xOfPosition(mark->position, width);
        visit(*mark, x);
        free = x + theme().px(markSide);
    }
}

} // namespace

Scrubber::Scrubber(DebugSession &session, Axis &axis)
    : SessionPane(session)
    , m_axis(axis)
    , m_play(makeAction(this, tr("Play"), Qt::Key_P, Icon::Play))
    , m_counter(new Label(Type::Data, Color::Muted))
{
    QAction *start = makeAction(this, tr("Go to the start"), Qt::Key_Home);
    QAction *back = makeAction(this, tr("Step back"), Qt::Key_Left, Icon::ChevronLeft);
    QAction *on = makeAction(this, tr("Step forward"), Qt::Key_Right, Icon::ChevronRight);
    QAction *end = makeAction(this, tr("Go to the end"), Qt::Key_End);
    start->setIconText("⇤");
    end->setIconText("⇥");
    back->setAutoRepeat(true);
    on->setAutoRepeat(true);
    connect(start, &QAction::triggered, this, [&session] { session.seek(0); });
    connect(back, &QAction::triggered, this, [&session] { session.seek(qint64(session.cursor()) - 1); });
    connect(m_play, &QAction::triggered, this, [&session] { session.setPlaying(!session.isPlaying()); });
    connect(on, &QAction::triggered, this, [&session] { session.seek(qint64(session.cursor()) + 1); });
    connect(end, &QAction::triggered, &session, &DebugSession::follow);
    connect(&axis, &Axis::changed, this, qOverload<>(&QWidget::update));

    m_counter->setObjectName("cursor");
    m_counter->setAlignment(Qt::AlignCenter);
    QWidget *transport = widgetOf(
        column({0, {8, 4, 8, 4}}, {row({2}, {Stretch{}, iconButton(start), iconButton(back),
                                             iconButton(m_play), iconButton(on), iconButton(end), Stretch{}}),
                                   row({}, {Stretch{}, m_counter, Stretch{}})}));
    followTheme(this, [transport] { transport->setFixedWidth(Axis::gutter()); });
    setLayout(row({}, {transport, Stretch{}}));
    setZoomedHeight(this, scrubberHeight);
    setAccessibleName(tr("Scrubber"));
}

void Scrubber::refresh()
{
    if (const QString text = session().isPlaying() ? tr("Pause") : tr("Play"); text != m_play->text()) {
        m_play->setText(text);
        m_play->setIcon(themedIcon(session().isPlaying() ? Icon::Pause : Icon::Play));
    }
    m_counter->setText(numberText(cursorPosition()) + " / " + numberText(timeline().end()));
    update();
}

void Scrubber::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().color(Color::Chrome));
    painter.fillRect(0, height() - 1, width(), 1, theme().color(Color::Border));
    painter.fillRect(Axis::gutter() - 1, 0, 1, height(), theme().color(Color::Border));
    painter.setClipRect(rect().adjusted(Axis::gutter(), 0, 0, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    paintDensity(painter);
    paintMarks(painter);
    const double x = std::round(m_axis.xOfPosition(cursorPosition(), width()));
    painter.setBrush(theme().color(Color::Text));
    painter.drawRect(QRectF(x - 1, theme().px(markRow), 2, height()));
    painter.drawEllipse(QPointF(x, height() - theme().px(9)), theme().px(5), theme().px(5));
}

void Scrubber::paintDensity(QPainter &painter) const
{
    const int pitch = theme().px(6);
    const int left = int(m_axis.xOf(m_axis.from(), width()));
    const int right = int(m_axis.xOf(m_axis.to(), width()));
    std::vector<Position> counts;
    for (int x = left; x <= right; x += pitch)
        counts.push_back(timeline().positionAt(m_axis.placeAt(x + pitch - 1, width()))
                         - timeline().positionAt(m_axis.placeAt(x - 1, width())));
    const double most = std::max<Position>(1, std::ranges::max(counts));
    const double floor = height() - theme().px(8);
    const double cursor = m_axis.xOfPosition(cursorPosition(), width());
    for (int x = left; const Position count : counts) {
        const double tall = 2 + std::sqrt(count / most) * (floor - theme().px(markRow + 6));
        painter.setBrush(theme().color(x <= cursor ? Color::Accent : Color::Control));
        painter.drawRoundedRect(QRectF(x, floor - tall, theme().px(4), tall), 1, 1);
        x += pitch;
    }
}

void Scrubber::paintMarks(QPainter &painter) const
{
    const double middle = theme().px(markRow) / 2.0 + 1;
    const double side = theme().px(markSide);
    painter.setBrush(theme().color(Color::Muted));
    forSpacedMarks(timeline().checkpoints(), m_axis, width(), [&](const CheckpointMark &, double x) {
        const double reach = side / 3;
        painter.drawPolygon(
            QPolygonF({{x - reach, middle}, {x, middle - reach}, {x + reach, middle}, {x, middle + reach}}));
    });
    forSpacedMarks(timeline().problemMarks(), m_axis, width(), [&](const ProblemMark &mark, double x) {
        const QRectF box(x - side / 2, middle - side / 2, side, side);
        painter.fillRect(box, theme().color(Color::Chrome));
        if (mark.rule == &rules::patchFailed)
            paintIcon(painter, box, Icon::CircleX, Color::Danger);
        else if (mark.rule->level == Level::Lint)
            paintIcon(painter, box, Icon::Info, Color::Faint);
        else
            paintIcon(painter, box, Icon::TriangleAlert, Color::Warning);
    });
}

std::optional<Position> Scrubber::markAt(const QPointF &point) const
{
    std::optional<Position> found;
    const auto hit = [&](const auto &mark, double x) {
        if (point.y() < theme().px(markRow) && std::abs(x - point.x()) <= theme().px(markSide) / 2.0)
            found = mark.position;
    };
    forSpacedMarks(timeline().checkpoints(), m_axis, width(), hit);
    forSpacedMarks(timeline().problemMarks(), m_axis, width(), hit);
    return found;
}

void Scrubber::mousePressEvent(QMouseEvent *event)
{
    if (const std::optional<Position> mark = markAt(event->position()))
        session().seek(*mark);
    else
        mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent *event)
{
    if (event->position().x() >= Axis::gutter())
        session().seek(timeline().positionAt(
            std::clamp(m_axis.placeAt(event->position().x(), width()), m_axis.from(), m_axis.to())));
}

void Scrubber::wheelEvent(QWheelEvent *event)
{
    event->setAccepted(m_axis.takeWheel(*event, width()));
}

} // namespace sightglass
