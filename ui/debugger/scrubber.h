#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class Axis;
class Label;

/// The buttons that move the cursor, beside the density of events with checkpoints and problems above it.
class Scrubber : public SessionPane
{
    Q_OBJECT

public:
    Scrubber(DebugSession &session, Axis &axis);

protected:
    void refresh() override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void paintDensity(QPainter &painter) const;
    void paintMarks(QPainter &painter) const;
    std::optional<Position> markAt(const QPointF &point) const;

    Axis &m_axis;
    QAction *m_play;
    Label *m_counter;
};

} // namespace sightglass
