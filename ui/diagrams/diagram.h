#pragma once

#include "ui/diagrams/flowchart.h"

#include <functional>
#include <memory>

class QObject;

namespace sightglass {

/// A flowchart on its way to being drawn.
struct Diagram {
    Flowchart chart;
    std::optional<GraphLayout> layout;
    QString failure; ///< Why it will never have a layout.
};

/// Returns at once, and the layout follows. Recent diagrams are kept, so that a row that scrolls back into
/// view has its height at once.
std::shared_ptr<const Diagram> diagramOf(const QString &mermaid);
/// Calls `react` whenever a diagram has got its layout, or has failed to.
void onDiagramSettled(QObject *context, std::function<void()> react);
bool hasUnsettledDiagrams();

} // namespace sightglass
