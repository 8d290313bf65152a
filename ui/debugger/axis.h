#pragma once

#include "core/debugger/debug_session.h"

class QWheelEvent;

namespace sightglass {

/// The stretch of a timeline that the scrubber and the waterfall show, and where it lies in their width.
class Axis : public QObject
{
    Q_OBJECT

public:
    Axis(DebugSession &session, QObject *parent);

    /// The room left of the axis, for the spans' names.
    static int gutter();

    double from() const { return m_range ? m_range->first : 0; }
    double to() const;
    double xOf(double place, int width) const;
    double placeAt(double x, int width) const;
    double xOfPosition(Position position, int width) const;
    /// Seconds or milliseconds, or an event's number where there are no times.
    QString label(double place, double step) const;

    void showAll();
    void show(Position first, Position last);
    /// Keeps `place` where it is.
    void zoom(double factor, double place);
    /// Zooms with Ctrl and pans with Shift or sideways. Returns whether the event was either.
    bool takeWheel(const QWheelEvent &event, int width);

signals:
    void changed();

private:
    double length() const;
    void setRange(double from, double extent);

    DebugSession &m_session;
    std::optional<std::pair<double, double>> m_range;
};

} // namespace sightglass
