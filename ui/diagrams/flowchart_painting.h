#pragma once

#include "ui/diagrams/flowchart.h"

class QPainter;

namespace sightglass {

/// The room that each part needs, in the fonts of the current theme.
GraphOutline outlineOf(const Flowchart &chart);
/// Paints what reaches into `exposed`, on the colour of a block of code.
void paintFlowchart(QPainter &painter, const Flowchart &chart, const GraphLayout &layout,
                    const QRectF &exposed);
void paintGraphEdge(QPainter &painter, const GraphLayout::Edge &edge, Flowchart::Line line,
                    Flowchart::Tip tip = Flowchart::Tip::Arrow);

} // namespace sightglass
