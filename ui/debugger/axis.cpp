#include "ui/debugger/axis.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QWheelEvent>

#include <cmath>

namespace sightglass {
namespace {

constexpr int gutterWidth = 260;
constexpr int leftMargin = 16;
constexpr int rightMargin = 40;
constexpr double narrowest = 4;

double roomIn(int width)
{
    return std::max(1, width - Axis::gutter() - theme().px(leftMargin + rightMargin));
}

} // namespace

Axis::Axis(DebugSession &session, QObject *parent)
    : QObject(parent)
    , m_session(session)
{
    connect(&session, &DebugSession::moved, this, [this] {
        const double place = m_session.timeline().placeOf(m_session.cursor());
        if (place < from() || place > to())
            setRange(place - (to() - from()) / 2, to() - from());
    });
}

int Axis::gutter()
{
    return theme().px(gutterWidth);
}

double Axis::to() const
{
    return m_range ? m_range->second : length();
}

double Axis::xOf(double place, int width) const
{
    // A painter's coordinates overflow long before a zoomed axis ends.
    const double share = std::clamp((place - from()) / (to() - from()), -2.0, 3.0);
    return gutter() + theme().px(leftMargin) + share * roomIn(width);
}

double Axis::placeAt(double x, int width) const
{
    return from() + (x - gutter() - theme().px(leftMargin)) / roomIn(width) * (to() - from());
}

double Axis::xOfPosition(Position position, int width) const
{
    return xOf(m_session.timeline().placeOf(position), width);
}

QString Axis::label(double place, double step) const
{
    if (!m_session.timeline().hasTimes())
        return "#" + numberText(qint64(place));
    const int decimals = std::clamp(3 - int(std::floor(std::log10(step))), 0, 3);
    return QString("%1 s").arg(place / 1000, 0, 'f', decimals);
}

void Axis::showAll()
{
    setRange(0, length());
}

void Axis::show(Position first, Position last)
{
    const double start = m_session.timeline().placeOf(first);
    setRange(start, m_session.timeline().placeOf(last) - start);
}

void Axis::zoom(double factor, double place)
{
    const double extent = std::max(narrowest, (to() - from()) / factor);
    setRange(place - (place - from()) * extent / (to() - from()), extent);
}

bool Axis::takeWheel(const QWheelEvent &event, int width)
{
    constexpr double notch = 120;
    const QPoint turn = event.angleDelta();
    if (event.modifiers() & Qt::ControlModifier)
        zoom(std::pow(1.5, turn.y() / notch), placeAt(event.position().x(), width));
    else if (event.modifiers() & Qt::ShiftModifier || std::abs(turn.x()) > std::abs(turn.y()))
        setRange(from() - (turn.x() + turn.y()) / notch * (to() - from()) / 10, to() - from());
    else
        return false;
    return true;
}

double Axis::length() const
{
    return std::max(1.0, m_session.timeline().placeOf(m_session.timeline().end()));
}

void Axis::setRange(double from, double extent)
{
    extent = std::max(extent, narrowest);
    m_range.reset();
    if (extent < length()) {
        from = std::clamp(from, 0.0, length() - extent);
        m_range = {from, from + extent};
    }
    emit changed();
}

} // namespace sightglass
