#include "ui/diagrams/flowchart_painting.h"

#include "ui/theme/painting.h"

#include <QPainter>
#include <QPainterPath>

#include <array>
#include <cmath>

namespace sightglass {
namespace {

constexpr int widestLabel = 200;
constexpr int labelFlags = int(Qt::AlignCenter) | Qt::TextWordWrap | Qt::TextDontClip;
/// How far the sides of a shape lean, and how deep the lid of a cylinder is.
constexpr int slant = 12;

QSizeF sizeOfLabel(const QString &label, Type type)
{
    const QRectF room(0, 0, theme().px(widestLabel), 0);
    return label.isEmpty() ? QSizeF(0, 0)
                           : QFontMetricsF(theme().font(type)).boundingRect(room, labelFlags, label).size();
}

void paintLabel(QPainter &painter, const QRectF &box, const QString &label, Type type, Color color)
{
    // As wide as when it was measured, so that it wraps in the same places.
    QRectF room(0, 0, theme().px(widestLabel), box.height());
    room.moveCenter(box.center());
    painter.setFont(theme().font(type));
    painter.setPen(theme().color(color));
    painter.drawText(room, labelFlags, label);
}

GraphOutline::Node outlineOfNode(const Flowchart::Node &node)
{
    using enum Flowchart::Shape;
    const QSizeF words = sizeOfLabel(node.label, Type::Interface);
    const QSizeF padded = words + QSizeF(theme().px(28), theme().px(16));
    switch (node.shape) {
    case Box:
    case Rounded:
        return {padded};
    case Cylinder:
        return {padded + QSizeF(0, theme().px(slant))};
    case Circle:
    case DoubleCircle: {
        const double diameter = std::hypot(words.width(), words.height()) + theme().px(20);
        return {{diameter, diameter}, GraphOutline::Shape::Ellipse};
    }
    case Diamond: {
        const double height = words.width() / 2 + words.height() + theme().px(16);
        return {{2 * height, height}, GraphOutline::Shape::Diamond};
    }
    default:
        return {padded + QSizeF(theme().px(slant), 0)};
    }
}

QPolygonF cornersOf(Flowchart::Shape shape, const QRectF &box)
{
    using enum Flowchart::Shape;
    const QPointF in(theme().px(slant), 0);
    const QPointF left(box.left(), box.center().y());
    const QPointF right(box.right(), box.center().y());
    const auto leaning = [&](int topLeft, int topRight, int bottomRight, int bottomLeft) {
        return QPolygonF({box.topLeft() + topLeft * in, box.topRight() - topRight * in,
                          box.bottomRight() - bottomRight * in, box.bottomLeft() + bottomLeft * in});
    };
    switch (shape) {
    case Diamond:
        return QPolygonF({left, {box.center().x(), box.top()}, right, {box.center().x(), box.bottom()}});
    case Hexagon:
        return QPolygonF({left, box.topLeft() + in, box.topRight() - in, right, box.bottomRight() - in,
                          box.bottomLeft() + in});
    case Flag:
        return leaning(0, 0, 0, 0) << left + in;
    case LeanRight:
        return leaning(1, 0, 1, 0);
    case LeanLeft:
        return leaning(0, 1, 0, 1);
    case Trapezium:
        return leaning(1, 1, 0, 0);
    case InvertedTrapezium:
        return leaning(0, 0, 1, 1);
    default:
        return leaning(0, 0, 0, 0);
    }
}

void paintShape(QPainter &painter, Flowchart::Shape shape, const QRectF &box)
{
    using enum Flowchart::Shape;
    const double inset = theme().px(4);
    const double lid = theme().px(slant) / 2.0;
    if (shape == Box || shape == Rounded || shape == Stadium) {
        const double radius = shape == Stadium ? std::min(box.width(), box.height()) / 2
                                               : theme().px(shape == Box ? 2 : metrics::cardRadius);
        painter.drawRoundedRect(box, radius, radius);
    } else if (shape == Circle || shape == DoubleCircle) {
        painter.drawEllipse(box);
    } else if (shape == Cylinder) {
        painter.drawRoundedRect(box, box.width() / 2, lid);
        painter.drawEllipse(QRectF(box.topLeft(), QSizeF(box.width(), 2 * lid)));
    } else {
        painter.drawPolygon(cornersOf(shape, box));
    }
    if (shape == DoubleCircle)
        painter.drawEllipse(box.adjusted(inset, inset, -inset, -inset));
    else if (shape == Subroutine)
        painter.drawRect(box.adjusted(lid, 0, -lid, 0));
}

/// The theme's nearest hue takes the place of the author's, so that labels can be read in either theme.
std::optional<Color> hueFor(const QColor &fill)
{
    using enum Color;
    constexpr auto upperBounds = std::to_array<std::pair<int, Color>>({{18, Danger},
                                                                       {70, Warning},
                                                                       {165, Success},
                                                                       {205, Tool},
                                                                       {255, Accent},
                                                                       {325, Reasoning},
                                                                       {360, Danger}});
    constexpr int leastSaturation = 50;
    if (!fill.isValid() || fill.hslSaturation() < leastSaturation)
        return std::nullopt;
    return std::ranges::find_if(upperBounds, [&](const auto &each) { return fill.hslHue() < each.first; })
        ->second;
}

void paintFlowchartNode(QPainter &painter, const Flowchart::Node &node, const QRectF &box)
{
    const std::optional<Color> hue = hueFor(node.fill);
    painter.setPen(theme().color(hue.value_or(Color::Control)));
    painter.setBrush(hue ? theme().tint(*hue) : theme().color(Color::Raised));
    paintShape(painter, node.shape, QRectF(box.toRect()).adjusted(0.5, 0.5, -0.5, -0.5));
    const int lowered = node.shape == Flowchart::Shape::Cylinder ? theme().px(slant) / 2 - 1 : 0;
    paintLabel(painter, box.translated(0, lowered), node.label, Type::Interface, Color::Text);
}

void paintTip(QPainter &painter, Flowchart::Tip tip, QPointF base, QPointF point)
{
    if (base == point)
        return;
    const QPointF along = point - base;
    const QPointF across = QPointF(-along.y(), along.x()) / 2;
    const double radius = std::hypot(across.x(), across.y());
    if (tip == Flowchart::Tip::Circle)
        painter.drawEllipse((base + point) / 2, radius, radius);
    else if (tip == Flowchart::Tip::Cross)
        painter.drawLines(QList<QPointF>{base + across, point - across, base - across, point + across});
    else
        painter.drawPolygon(QPolygonF({point, base + 0.8 * across, base - 0.8 * across}));
}

} // namespace

GraphOutline outlineOf(const Flowchart &chart)
{
    const auto roomFor = [](const QString &label) {
        return sizeOfLabel(label, Type::Secondary) + QSizeF(theme().px(10), 0);
    };
    GraphOutline outline{chart.direction};
    for (const Flowchart::Node &node : chart.nodes)
        outline.nodes.emplace_back(outlineOfNode(node)).group = node.group;
    for (const Flowchart::Edge &edge : chart.edges)
        outline.edges.push_back({edge.from, edge.to, roomFor(edge.label)});
    for (const Flowchart::Group &group : chart.groups)
        outline.groups.push_back({roomFor(group.label), group.parent});
    return outline;
}

void paintFlowchart(QPainter &painter, const Flowchart &chart, const GraphLayout &layout,
                    const QRectF &exposed)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const GraphLayout::Group &group : layout.groups)
        paintCard(painter, group.box.toRect(), Color::Canvas);
    for (qsizetype index = 0; index < layout.edges.size(); ++index) {
        const QMarginsF tips = QMarginsF() + slant;
        if ((QPolygonF(layout.edges[index].curve).boundingRect() + tips).intersects(exposed))
            paintGraphEdge(painter, layout.edges[index], chart.edges[index].line, chart.edges[index].tip);
    }
    for (qsizetype index = 0; index < layout.groups.size(); ++index) {
        painter.fillRect(layout.groups[index].label, theme().color(Color::Canvas));
        paintLabel(painter, layout.groups[index].label, chart.groups[index].label, Type::Secondary,
                   Color::Muted);
    }
    for (qsizetype index = 0; index < layout.edges.size(); ++index) {
        if (const QRectF &box = layout.edges[index].label; box.intersects(exposed))
            paintLabel(painter, box, chart.edges[index].label, Type::Secondary, Color::Muted);
    }
    for (qsizetype index = 0; index < layout.nodes.size(); ++index) {
        if (!chart.nodes[index].label.isNull() && layout.nodes[index].intersects(exposed))
            paintFlowchartNode(painter, chart.nodes[index], layout.nodes[index]);
    }
    painter.restore();
}

void paintGraphEdge(QPainter &painter, const GraphLayout::Edge &edge, Flowchart::Line line,
                    Flowchart::Tip tip)
{
    const QList<QPointF> &curve = edge.curve;
    if (curve.isEmpty() || line == Flowchart::Line::Invisible)
        return;
    QPainterPath path(curve.front());
    for (qsizetype point = 1; point + 2 < curve.size(); point += 3)
        path.cubicTo(curve[point], curve[point + 1], curve[point + 2]);
    const QColor color = theme().color(Color::Faint);
    painter.strokePath(path, QPen(color, line == Flowchart::Line::Thick ? 2.6 : 1.2,
                                  line == Flowchart::Line::Dotted ? Qt::DashLine : Qt::SolidLine));
    painter.setPen(color);
    painter.setBrush(color);
    paintTip(painter, tip, curve.front(), edge.fromTip);
    paintTip(painter, tip, curve.back(), edge.toTip);
}

} // namespace sightglass
