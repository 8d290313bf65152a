#pragma once

#include "core/result.h"

#include <QList>
#include <QRectF>

#include <vector>

namespace sightglass {

/// All that decides where the parts of a graph go. It has no words, some of which Graphviz would read as
/// markup or as the names of files.
struct GraphOutline {
    enum class Direction { Down, Up, Right, Left };
    enum class Shape { Box, Ellipse, Diamond };

    static constexpr int noGroup = -1;
    static constexpr size_t mostNodes = 200;
    static constexpr size_t mostEdges = 600;

    struct Node {
        QSizeF size;
        Shape shape = Shape::Box;
        int group = noGroup;
    };
    struct End {
        size_t node = 0;
        bool hasTip = false;
        int group = noGroup; ///< One that holds the node, and at whose edge the line stops.
    };
    struct Edge {
        End from;
        End to;
        QSizeF label;
    };
    struct Group {
        QSizeF label;
        int parent = noGroup; ///< It comes earlier in the list.
    };

    Direction direction = Direction::Down;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<Group> groups;
};

/// Where the parts of a GraphOutline go, in its order. The origin is at the top left.
struct GraphLayout {
    struct Edge {
        QList<QPointF> curve; ///< A start, and three points for each cubic piece.
        /// The points of the arrows, whose bases are the curve's ends.
        QPointF fromTip;
        QPointF toTip;
        QRectF label;
    };
    struct Group {
        QRectF box;
        QRectF label;
    };

    QSizeF size;
    QList<QRectF> nodes;
    QList<Edge> edges;
    QList<Group> groups;
};

/// Refuses a graph that is too large to lay out.
Result<> checkGraphSize(size_t nodes, size_t edges);
/// Lays it out with Graphviz. That can take seconds, so call it off the window's thread.
Result<GraphLayout> layOut(const GraphOutline &graph);

} // namespace sightglass
