#pragma once

#include "core/protocols/discovery.h"

#include <QRectF>

namespace sightglass {

/// Where the parts of an AgentGraph go, in its order. The origin is at the top left.
struct GraphLayout {
    struct Edge {
        std::vector<QPointF> curve; ///< A start, and three points for each cubic piece.
        QPointF tip; ///< Of the arrow, whose base is the curve's end.
    };

    QSizeF size;
    std::vector<QRectF> nodes;
    std::vector<Edge> edges;
};

/// Lays it out from left to right with Graphviz, which is not thread-safe. `sizes` has one for each node.
Result<GraphLayout> layOut(const AgentGraph &graph, const std::vector<QSizeF> &sizes);

} // namespace sightglass
