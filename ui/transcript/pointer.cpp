#include "ui/transcript/pointer.h"

#include "ui/markdown/document_text.h"
#include "ui/markdown/links.h"
#include "ui/theme/wording.h"
#include "ui/transcript/row_menu.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/turn_bar.h"

#include <QApplication>
#include <QClipboard>
#include <QMouseEvent>
#include <QToolTip>
#include <QWidget>

namespace sightglass {

using Action = Hotspot::Action;

Pointer::Pointer(Scene &scene, QWidget &viewport)
    : m_scene(scene)
    , m_viewport(viewport)
{
    m_viewport.setMouseTracking(true);
    m_autoScroll.setInterval(std::chrono::milliseconds(16));
    connect(&m_autoScroll, &QTimer::timeout, this, [this] {
        m_scene.geometry().scrollBy(distanceOutside());
        m_scene.invalidate();
        extendSelection();
    });
}

bool Pointer::handle(QEvent &event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent &>(event));
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent &>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent &>(event).position().toPoint());
        return true;
    case QEvent::MouseButtonRelease:
        release();
        return true;
    case QEvent::Wheel:
        return wheel(static_cast<QWheelEvent &>(event));
    case QEvent::ToolTip:
        showToolTip(static_cast<QHelpEvent &>(event));
        return true;
    case QEvent::ContextMenu:
        showMenu(static_cast<QContextMenuEvent &>(event));
        return true;
    case QEvent::Hide:
        m_drag = Drag::None;
        [[fallthrough]];
    case QEvent::Leave:
        if (m_drag == Drag::None) {
            m_autoScroll.stop();
            m_position.reset();
            m_viewport.update();
        }
        return false;
    default:
        return false;
    }
}

PaintState Pointer::paintState(const QRect &exposed) const
{
    return {.exposed = exposed,
            .pointer = m_drag == Drag::Selecting ? std::nullopt : m_position,
            .copied = m_copied};
}

Pointer::Target Pointer::targetAt(QPoint point)
{
    for (const TurnBar &bar : turnBarsOf(m_scene)) {
        for (const auto &[command, rect, needsHover] : bar.buttons) {
            if (command.enabled && rect.contains(point))
                return {bar.row, {command.action, command.text}};
        }
    }
    const Placement *row = m_scene.placementNear(point.y());
    if (!row)
        return {};
    if (m_scene.copyButtonOf(*row).contains(point))
        return {row->id, {Action::Copy}};
    const bool isAbreast = point.y() >= row->rect.top() && point.y() <= row->rect.bottom();
    return {row->id, isAbreast ? row->item->hotspotAt(point - row->rect.topLeft()) : Hotspot()};
}

RowPosition Pointer::positionAt(QPoint point)
{
    point.setY(qBound(0, point.y(), std::max(m_viewport.height() - 1, 0)));
    const Placement *row = m_scene.placementNear(point.y());
    return row ? RowPosition{row->id, row->item->positionAt(point - row->rect.topLeft())} : RowPosition();
}

void Pointer::press(const QMouseEvent &event)
{
    if (event.button() != Qt::LeftButton)
        return;
    const QPoint point = event.position().toPoint();
    const bool isThirdClick = m_sinceDoubleClick.isValid()
                           && !m_sinceDoubleClick.hasExpired(QApplication::doubleClickInterval())
                           && (point - m_pressPosition).manhattanLength() < QApplication::startDragDistance();
    m_sinceDoubleClick.invalidate();
    m_position = m_pressPosition = point;
    m_pressed = targetAt(point);
    const RowPosition position = positionAt(point);
    const Placement *row = m_scene.placementOf(position.row);

    m_drag = Drag::Pressed;
    if (m_pressed.hotspot.action == Action::ScrollSideways) {
        m_drag = Drag::Scrolling;
    } else if (event.modifiers() & Qt::ShiftModifier) {
        m_drag = Drag::Selecting;
        m_scene.selection().extendTo(position);
    } else if (isThirdClick && row) {
        m_scene.selection().select(row->id, lineAt(row->item->body(), position.at));
    } else {
        m_scene.selection().begin(position);
    }
    m_scene.noteSelection();
    m_scene.setCurrentRow(m_pressed.row);
}

void Pointer::doubleClick(const QMouseEvent &event)
{
    press(event);
    // Folds and the like answer each click, but a link or a run must not go out twice.
    if (m_pressed.hotspot.leavesTheWindow())
        m_pressed.hotspot = {};
    const RowPosition position = positionAt(m_pressPosition);
    const Placement *row = m_scene.placementOf(position.row);
    if (m_drag != Drag::Pressed || m_pressed.hotspot.isButton() || !row)
        return;
    m_scene.selection().select(row->id, wordAt(row->item->body(), position.at));
    m_scene.noteSelection();
    m_sinceDoubleClick.start();
}

void Pointer::move(QPoint point)
{
    const QPoint previous = std::exchange(m_position, point).value_or(point);
    if (m_drag == Drag::Pressed && (point - m_pressPosition).manhattanLength() > px(4))
        m_drag = Drag::Selecting;

    if (m_drag == Drag::None) {
        hover();
    } else if (m_drag == Drag::Scrolling) {
        scrollSideways(m_pressPosition.y(),
                       qRound((point.x() - previous.x()) * m_pressed.hotspot.scrollRatio));
    } else if (m_drag == Drag::Selecting) {
        extendSelection();
        if (distanceOutside() == 0)
            m_autoScroll.stop();
        else if (!m_autoScroll.isActive())
            m_autoScroll.start();
    }
}

void Pointer::release()
{
    m_autoScroll.stop();
    const Drag drag = std::exchange(m_drag, Drag::None);
    QClipboard *clipboard = QApplication::clipboard();
    if (!m_scene.selection().isEmpty()) {
        if (drag != Drag::None && clipboard->supportsSelection())
            clipboard->setText(m_scene.selection().text(), QClipboard::Selection);
    } else if (drag == Drag::Pressed) {
        // What was pressed is what acts, even if the stream has moved it since.
        m_copied = m_pressed.hotspot.action == Action::Copy;
        m_scene.activate(m_pressed.row, m_pressed.hotspot);
    }
}

void Pointer::hover()
{
    const Hotspot hotspot = targetAt(*m_position).hotspot;
    const bool isDeadLink = hotspot.action == Action::OpenLink && openableUrl(hotspot.text).isEmpty();
    if (hotspot.action == Action::Select || isDeadLink)
        m_viewport.setCursor(Qt::IBeamCursor);
    else
        m_viewport.setCursor(hotspot.isButton() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    m_copied = m_copied && hotspot.action == Action::Copy;
    m_viewport.update();
}

void Pointer::extendSelection()
{
    m_scene.selection().extendTo(positionAt(*m_position));
    m_scene.noteSelection();
}

int Pointer::distanceOutside() const
{
    return std::min(m_position->y(), 0) + std::max(m_position->y() - m_viewport.height(), 0);
}

bool Pointer::scrollSideways(int y, int distance)
{
    const Placement *row = m_scene.placementNear(y);
    if (!row || !row->item->scrollSideways(y - row->rect.top(), y - row->rect.top() + 1, distance))
        return false;
    m_viewport.update();
    return true;
}

bool Pointer::wheel(const QWheelEvent &event)
{
    QPoint distance = event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta();
    if (event.modifiers() & Qt::ShiftModifier && distance.x() == 0)
        distance = distance.transposed();
    return std::abs(distance.x()) > std::abs(distance.y())
        && scrollSideways(int(event.position().y()), -distance.x());
}

void Pointer::showToolTip(const QHelpEvent &event)
{
    const Hotspot hotspot = targetAt(event.pos()).hotspot;
    const QString tip = hotspot.action == Action::Copy     ? tr("Copy")
                      : hotspot.action == Action::OpenLink ? linkToolTip(hotspot.text)
                                                           : hotspot.text;
    QToolTip::showText(event.globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), &m_viewport);
}

void Pointer::showMenu(const QContextMenuEvent &event)
{
    const Target target = targetAt(event.pos());
    showRowMenu(m_scene, target.row, target.hotspot, &m_viewport, event.globalPos());
}

} // namespace sightglass
