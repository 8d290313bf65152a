#pragma once

#include "core/graphs/graph_layout.h"

#include <QColor>
#include <QString>

namespace sightglass {

/// What a flowchart says. Its labels are plain text.
struct Flowchart {
    enum class Shape {
        Box,
        Rounded,
        Stadium,
        Subroutine,
        Cylinder,
        Circle,
        DoubleCircle,
        Diamond,
        Hexagon,
        Flag,
        LeanRight,
        LeanLeft,
        Trapezium,
        InvertedTrapezium,
    };
    enum class Line { Solid, Dotted, Thick, Invisible };
    enum class Tip { None, Arrow, Circle, Cross };

    struct Node {
        QString label; ///< Null for one that is not drawn, and only holds an empty group open.
        Shape shape = Shape::Box;
        int group = GraphOutline::noGroup;
        QColor fill; ///< As its author asks, who cannot know the theme.
    };
    struct Edge {
        GraphOutline::End from;
        GraphOutline::End to;
        QString label;
        Line line = Line::Solid;
        Tip tip = Tip::Arrow; ///< At each end that has one.
    };
    struct Group {
        QString label;
        int parent = GraphOutline::noGroup;
    };

    QString title;
    GraphOutline::Direction direction = GraphOutline::Direction::Down;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<Group> groups;
};

} // namespace sightglass
