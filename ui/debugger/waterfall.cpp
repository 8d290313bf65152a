#include "ui/debugger/waterfall.h"

#include "ui/debugger/axis.h"
#include "ui/debugger/call_wording.h"
#include "ui/debugger/price_book.h"
#include "ui/requests/text_labels.h"
#include "ui/theme/painting.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include <cmath>

namespace sightglass {
namespace {

constexpr int rulerHeight = 30;
constexpr int indent = 14;
constexpr int deepestIndent = 6;

struct Look {
    Icon icon;
    Color hue;
};

Look lookOf(const Span &span)
{
    constexpr auto looks = std::to_array<Look>({{Icon::Play, Color::Faint},
                                                {Icon::ListChecks, Color::Faint},
                                                {Icon::Bot, Color::Success},
                                                {Icon::Brain, Color::Reasoning},
                                                {Icon::Message, Color::Accent},
                                                {Icon::Wrench, Color::Tool}});
    const Look &look = looks.at(size_t(span.kind));
    return {look.icon, span.hasFailed ? Color::Danger : look.hue};
}

int lineHeight()
{
    return theme().px(metrics::tableRowHeight);
}

int leftOf(const SpanLines::Line &line)
{
    return theme().px(10 + indent * std::min<int>(line.depth, deepestIndent));
}

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(std::max(1.0, least))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

} // namespace

Waterfall::Waterfall(DebugSession &session, Axis &axis, const PriceBook &book)
    : SessionPane(session)
    , m_axis(axis)
    , m_book(book)
    , m_scrollBar(new QScrollBar(Qt::Vertical))
    , m_accessibleLines(
          new PaintedItems(*this, {.role = QAccessible::Tree,
                                   .count = [this] { return m_lines.count(); },
                                   .itemAt = [this](int line) { return accessibleLine(line); }}))
{
    const auto zoomButton = [this](const QString &text, const QString &sign, Qt::Key key, double factor) {
        QAction *action = makeAction(this, text, key);
        action->setIconText(sign);
        connect(action, &QAction::triggered, this, [this, factor] {
            factor > 0 ? m_axis.zoom(factor, timeline().placeOf(cursorPosition())) : m_axis.showAll();
        });
        return iconButton(action);
    };
    QWidget *heading =
        widgetOf(row({0, {16, 0, 6, 0}}, {Grow{new Label(Type::CaptionStrong, Color::Faint, tr("Waterfall"))},
                                          zoomButton(tr("Zoom out"), "−", Qt::Key_Minus, 0.5),
                                          zoomButton(tr("Zoom in"), "+", Qt::Key_Plus, 2),
                                          zoomButton(tr("Show the whole thread"), tr("All"), Qt::Key_0, 0)}));
    followTheme(this, [heading] { heading->setFixedSize(Axis::gutter(), theme().px(rulerHeight)); });
    setLayout(column({}, {row({}, {heading, Stretch{}}), Grow{widgetOf(row({}, {Stretch{}, m_scrollBar}))}}));
    setAccessibleName(tr("Waterfall"));
    setFocusPolicy(Qt::StrongFocus);
    connect(&axis, &Axis::changed, this, qOverload<>(&QWidget::update));
    connect(&book, &PriceBook::changed, this, qOverload<>(&QWidget::update));
    connect(m_scrollBar, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

QSize Waterfall::minimumSizeHint() const
{
    return {Axis::gutter(), theme().px(rulerHeight) + lineHeight()};
}

void Waterfall::refresh()
{
    m_lines.follow(timeline().spans());
    const int before = std::exchange(m_currentLine, m_lines.lineAt(timeline().spans(), cursorPosition()));
    if (m_currentLine != before && hasFocus())
        m_accessibleLines->announceCurrent(m_currentLine);
    fitScrollBar();
    if (std::exchange(m_shownCursor, cursorPosition()) != cursorPosition() && m_currentLine >= 0) {
        // Following, the newest spans matter more than the run's own line.
        const int line = session().isFollowing() ? m_lines.count() - 1 : m_currentLine;
        m_scrollBar->setValue(std::clamp(m_scrollBar->value(), line - m_scrollBar->pageStep() + 1, line));
    }
    update();
}

void Waterfall::fitScrollBar()
{
    m_scrollBar->setPageStep(std::max(1, (height() - theme().px(rulerHeight)) / lineHeight()));
    m_scrollBar->setRange(0, std::max(0, m_lines.count() - m_scrollBar->pageStep()));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
}

void Waterfall::toggleFold(int line)
{
    if (line >= 0 && m_lines.at(line).hasChildren) {
        m_lines.toggleFold(timeline().spans(), m_lines.at(line).span);
        refresh();
    }
}

int Waterfall::lineAtHeight(double y) const
{
    const int line = m_scrollBar->value() + (int(y) - theme().px(rulerHeight)) / lineHeight();
    return y >= theme().px(rulerHeight) && line < m_lines.count() ? line : -1;
}

QString Waterfall::titleOf(const Span &span) const
{
    return span.kind == Span::Kind::Run ? tr("Run %1").arg(timeline().runAt(span.first)->number)
                                        : textOf(span.name.empty() ? nameOf(span.kind) : span.name);
}

QString Waterfall::durationOf(const Span &span) const
{
    const double duration = timeline().placeOf(lastOf(span)) - timeline().placeOf(span.since);
    // A server saves only some times, and what lies at one of them took nobody knows how long.
    return duration == 0 && timeline().event(span.first).isRebuilt ? QString() : durationText(duration);
}

QString Waterfall::findingOf(const Span &span) const
{
    QStringList parts{spendingText(spendingOf(timeline(), span, m_book.prices()))};
    if (span.hasFailed && span.kind == Span::Kind::Step)
        parts << lineOf(timeline().jsonOf(span.last)["metadata"]["sightglass"]["error"].string());
    parts.removeAll(QString());
    return parts.join(" · ");
}

PaintedItems::Item Waterfall::accessibleLine(int line) const
{
    const Span &span = spanOn(line);
    QStringList facts{textOf(nameOf(span.kind)), tr("level %1").arg(m_lines.at(line).depth + 1)};
    if (timeline().hasTimes())
        facts << durationOf(span);
    if (span.hasFailed)
        facts << tr("failed");
    if (const QString finding = findingOf(span); !finding.isEmpty())
        facts << finding;
    const QRect lines = rect().adjusted(0, theme().px(rulerHeight), 0, 0);
    const QRect band(0, lines.top() + (line - m_scrollBar->value()) * lineHeight(), width(), lineHeight());
    return {titleOf(span), facts.join(", "), band & lines, line == m_currentLine,
            m_lines.at(line).hasChildren ? std::optional(!m_lines.isFolded(span.index)) : std::nullopt};
}

void Waterfall::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().color(Color::Canvas));
    const QRect plot = rect().adjusted(Axis::gutter(), 0, 0, 0);
    painter.setClipRect(plot);
    if (timeline().end() > 0)
        paintRuler(painter);
    else
        paintText(painter, plot, tr("No events yet"), Type::Secondary, Color::Faint, Qt::AlignHCenter);
    QRect band(0, theme().px(rulerHeight), width(), lineHeight());
    for (int line = m_scrollBar->value(); line < m_lines.count() && band.top() < height(); ++line) {
        painter.setClipping(false);
        if (line == m_currentLine)
            painter.fillRect(band, theme().color(Color::Selected));
        paintName(painter, band, line);
        painter.setClipRect(plot);
        paintBar(painter, band, spanOn(line));
        band.translate(0, band.height());
    }
    painter.setClipRect(plot);
    if (timeline().end() > 0)
        paintCursor(painter);
    painter.setClipping(false);
    painter.fillRect(Axis::gutter() - 1, 0, 1, height(), theme().color(Color::Border));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintFocusRing(painter, rect(), metrics::inlineRadius);
}

void Waterfall::paintRuler(QPainter &painter) const
{
    const int room = theme().px(96);
    const double step = roundStep(m_axis.placeAt(room, width()) - m_axis.placeAt(0, width()));
    for (auto tick = qint64(std::ceil(m_axis.from() / step)); double(tick) * step <= m_axis.to(); ++tick) {
        const double place = double(tick) * step;
        const int x = int(m_axis.xOf(place, width()));
        painter.fillRect(x, 0, 1, height(),
                         mix(theme().color(Color::Canvas), theme().color(Color::Border), 0.6));
        const QString text = m_axis.label(place, step);
        const QRect box(x + theme().px(6), 0, textWidth(text, Type::Caption) + 1, theme().px(rulerHeight));
        if (!box.intersects(cursorTag().second))
            paintText(painter, box, text, Type::Caption, Color::Faint);
    }
}

void Waterfall::paintName(QPainter &painter, const QRect &rect, int line) const
{
    const Span &span = spanOn(line);
    const int side = theme().px(14);
    QRect rest(QPoint(leftOf(m_lines.at(line)), rect.top()),
               QPoint(Axis::gutter() - theme().px(12), rect.bottom()));
    if (m_lines.at(line).hasChildren)
        paintIcon(painter, QRect(rest.topLeft(), QSize(side - 2, rest.height())),
                  m_lines.isFolded(span.index) ? Icon::ChevronRight : Icon::ChevronDown, Color::Faint);
    paintIcon(painter, QRect(rest.left() + side + 2, rest.top(), side, rest.height()), lookOf(span).icon,
              lookOf(span).hue);
    rest.setLeft(rest.left() + 2 * side + theme().px(8));
    if (timeline().hasTimes()) {
        rest.setRight(rest.right() - theme().px(8)
                      - paintText(painter, rest, durationOf(span), Type::Data, Color::Faint, Qt::AlignRight));
    }
    paintText(painter, rest, titleOf(span), Type::Interface,
              span.first <= cursorPosition() ? Color::Text : Color::Faint);
}

void Waterfall::paintBar(QPainter &painter, const QRect &rect, const Span &span) const
{
    const double left = m_axis.xOfPosition(span.since, width());
    const double tall = theme().px(span.kind <= Span::Kind::Subagent ? 6 : 12);
    QRectF bar(left, rect.top() + (rect.height() - tall) / 2,
               std::max(3.0, m_axis.xOfPosition(lastOf(span), width()) - left), tall);
    const QColor hue = theme().color(lookOf(span).hue);
    paintBox(painter, bar, 3, mix(theme().color(Color::Canvas), hue, 0.3));
    if (span.first <= cursorPosition()) {
        QRectF past = bar;
        if (lastOf(span) > cursorPosition())
            past.setRight(std::max(left + 3, m_axis.xOfPosition(cursorPosition(), width())));
        paintBox(painter, past, 3, hue);
    }
    paintNote(painter, rect, bar, span);
}

// A finding stands behind its bar, or else in front of it or on it. Any other note is left out for lack of
// room.
void Waterfall::paintNote(QPainter &painter, const QRect &rect, const QRectF &bar, const Span &span) const
{
    const int gap = theme().px(8);
    const QString finding = findingOf(span);
    const QString note = !finding.isEmpty()  ? finding
                       : span.isOpen         ? "»"
                       : span.resultSize > 0 ? tr("%1 result").arg(sizeText(span.resultSize))
                       : span.deltaCount > 0 && !timeline().event(span.first).isRebuilt
                           ? countText(span.deltaCount, Noun::Delta)
                           : QString();
    const QRect plot(QPoint(Axis::gutter() + gap, rect.top()), QPoint(width() - 2 * gap, rect.bottom()));
    QRect room(0, rect.top(), std::min(textWidth(note, Type::Caption) + 1, plot.width() * 3 / 4),
               rect.height());
    const auto edge = [this](double x) { return int(std::clamp<double>(x, 0, width())); };
    room.moveLeft(edge(bar.right()) + gap);
    if (finding.isEmpty()) {
        if (span.isOpen || room.right() < width())
            paintText(painter, room, note, Type::Caption, Color::Faint);
        return;
    }
    if (room.right() > plot.right())
        room.moveRight(edge(bar.left()) - gap);
    if (room.left() < plot.left()) {
        room.moveLeft(std::clamp(edge(bar.left()) + 2 * gap, plot.left(),
                                 std::max(plot.left(), plot.right() - room.width())));
        paintBox(painter, room.adjusted(-gap / 2, theme().px(3), gap / 2, -theme().px(3)),
                 metrics::inlineRadius, theme().color(Color::Raised), theme().color(Color::Border));
    }
    paintText(painter, room, note, Type::Caption, span.hasFailed ? Color::Danger : Color::Muted);
}

int Waterfall::cursorX() const
{
    return int(std::round(m_axis.xOfPosition(cursorPosition(), width())));
}

std::pair<QString, QRect> Waterfall::cursorTag() const
{
    const QString text = m_axis.label(timeline().placeOf(cursorPosition()), 10);
    QRect tag(0, theme().px(6), textWidth(text, Type::CaptionStrong) + theme().px(14), theme().px(18));
    tag.moveLeft(std::max(Axis::gutter(), cursorX() - tag.width() / 2));
    return {text, tag};
}

void Waterfall::paintCursor(QPainter &painter) const
{
    painter.fillRect(cursorX() - 1, 0, 2, height(), theme().color(Color::Text));
    const auto [text, tag] = cursorTag();
    paintBox(painter, tag, metrics::inlineRadius, theme().color(Color::Text));
    paintText(painter, tag, text, Type::CaptionStrong, Color::Canvas, Qt::AlignHCenter);
}

void Waterfall::resizeEvent(QResizeEvent *)
{
    fitScrollBar();
}

void Waterfall::keyPressEvent(QKeyEvent *event)
{
    const int line = m_currentLine + int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
    if (line < 0 || line >= m_lines.count())
        return event->ignore();
    if (line != m_currentLine)
        session().seek(spanOn(line).first);
    else if (event->key() == Qt::Key_Space)
        toggleFold(line);
    else if (event->key() == Qt::Key_Return)
        m_axis.show(spanOn(line).since, lastOf(spanOn(line)));
    else
        event->ignore();
}

void Waterfall::mousePressEvent(QMouseEvent *event)
{
    const int line = lineAtHeight(event->position().y());
    const double x = event->position().x();
    if (line < 0)
        return mouseMoveEvent(event);
    const Span &span = spanOn(line);
    const bool isOnTool = span.kind == Span::Kind::Tool
                       && (x < Axis::gutter()
                           || (x >= m_axis.xOfPosition(span.since, width())
                               && x <= m_axis.xOfPosition(lastOf(span), width()) + theme().px(3)));
    if (x >= Axis::gutter() && !isOnTool)
        mouseMoveEvent(event);
    else if (m_lines.at(line).hasChildren && x < leftOf(m_lines.at(line)) + theme().px(indent))
        toggleFold(line);
    else
        session().seek(span.first);
    if (isOnTool)
        emit toolChosen();
}

void Waterfall::mouseMoveEvent(QMouseEvent *event)
{
    if (event->position().x() < Axis::gutter())
        return;
    // The lines must hold still under the pointer.
    m_shownCursor = timeline().positionAt(
        std::clamp(m_axis.placeAt(event->position().x(), width()), m_axis.from(), m_axis.to()));
    session().seek(m_shownCursor);
}

void Waterfall::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (const int line = lineAtHeight(event->position().y()); line >= 0)
        m_axis.show(spanOn(line).since, lastOf(spanOn(line)));
}

void Waterfall::wheelEvent(QWheelEvent *event)
{
    if (!m_axis.takeWheel(*event, width()))
        static_cast<QObject *>(m_scrollBar)->event(event);
}

} // namespace sightglass
