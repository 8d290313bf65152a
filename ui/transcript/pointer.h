#pragma once

#include "ui/transcript/selection.h"

#include <QElapsedTimer>
#include <QTimer>

class QContextMenuEvent;
class QHelpEvent;
class QMouseEvent;
class QWheelEvent;
class QWidget;

namespace sightglass {

class Scene;

/// What the mouse does in a transcript: it selects, clicks what is painted, and opens the menu.
class Pointer : public QObject
{
    Q_OBJECT

public:
    Pointer(Scene &scene, QWidget &viewport);

    /// Returns whether the viewport's event has been dealt with.
    bool handle(QEvent &event);
    PaintState paintState(const QRect &exposed) const;

private:
    struct Target {
        RowId row = 0;
        Hotspot hotspot;
    };
    enum class Drag { None, Pressed, Selecting, Scrolling };

    Target targetAt(QPoint point);
    RowPosition positionAt(QPoint point);
    void press(const QMouseEvent &event);
    void doubleClick(const QMouseEvent &event);
    void move(QPoint point);
    void release();
    void hover();
    void extendSelection();
    int distanceOutside() const;
    bool scrollSideways(int y, int distance);
    bool wheel(const QWheelEvent &event);
    void showToolTip(const QHelpEvent &event);
    void showMenu(const QContextMenuEvent &event);

    Scene &m_scene;
    QWidget &m_viewport;
    std::optional<QPoint> m_position;
    Drag m_drag = Drag::None;
    QPoint m_pressPosition;
    Target m_pressed;
    bool m_copied = false;
    QElapsedTimer m_sinceDoubleClick;
    QTimer m_autoScroll;
};

} // namespace sightglass
