#include "ui/maths/maths_box.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace sightglass {
namespace {

/// Level and upright lines fill whole pixels of the device, or a fraction's bar would be a grey smear.
void paintStroke(QPainter &painter, const MathsBox::Stroke &stroke, const QColor &ink)
{
    const QLineF &line = stroke.line;
    if (line.dx() != 0 && line.dy() != 0) {
        painter.setPen(QPen(ink, stroke.thickness));
        painter.drawLine(line);
        return;
    }
    const QTransform toDevice = painter.deviceTransform();
    const double thickness = std::max(std::ceil(stroke.thickness * toDevice.m11() - 0.25), 1.0);
    const auto corner = [&](QPointF end) {
        return QPointF((toDevice.map(end) - QPointF(thickness, thickness) / 2).toPoint());
    };
    const QRectF pixels(corner(line.p1()), corner(line.p2()) + QPointF(thickness, thickness));
    painter.fillRect(toDevice.inverted().mapRect(pixels), ink);
}

} // namespace

void MathsBox::add(const MathsBox &box, QPointF origin)
{
    // An accent lies wholly above its baseline.
    const bool isFirst = runs.empty() && strokes.empty() && height() == 0;
    ascent = isFirst ? box.ascent - origin.y() : std::max(ascent, box.ascent - origin.y());
    descent = isFirst ? box.descent + origin.y() : std::max(descent, box.descent + origin.y());
    width = std::max(width, origin.x() + box.fullWidth());
    for (const Run &run : box.runs)
        runs.push_back({run.glyphs, run.origin + origin, run.color});
    for (const Stroke &stroke : box.strokes)
        strokes.push_back({stroke.line.translated(origin), stroke.thickness, stroke.color});
}

void MathsBox::addStroke(const QLineF &line, double thickness)
{
    ascent = std::max(ascent, thickness / 2 - std::min(line.y1(), line.y2()));
    descent = std::max(descent, thickness / 2 + std::max(line.y1(), line.y2()));
    width = std::max(width, line.x2());
    strokes.push_back({line, thickness});
}

void MathsBox::tint(Color color)
{
    for (Run &run : runs)
        run.color = run.color.value_or(color);
    for (Stroke &stroke : strokes)
        stroke.color = stroke.color.value_or(color);
}

void MathsBox::paint(QPainter &painter, Color color) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Run &run : runs) {
        painter.setPen(theme().color(run.color.value_or(color)));
        painter.drawGlyphRun(run.origin, run.glyphs);
    }
    for (const Stroke &stroke : strokes)
        paintStroke(painter, stroke, theme().color(stroke.color.value_or(color)));
}

} // namespace sightglass
