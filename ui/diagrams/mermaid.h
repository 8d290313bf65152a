#pragma once

#include "ui/diagrams/flowchart.h"

namespace sightglass {

/// Whether Mermaid's `source` is a flowchart, and no other kind of diagram.
bool isFlowchart(const QString &source);
/// Of styles it keeps only the fills, and it ignores whatever a click would do.
Result<Flowchart> parseFlowchart(const QString &source);

} // namespace sightglass
