#pragma once

#include "ui/diagrams/flowchart.h"

// What the small parts of Mermaid's flowchart language mean.
namespace sightglass::mermaid {

/// A label as plain text, without its quotation marks, its entities and the tags that only format it.
QString plainLabel(QString label);

struct ShapedLabel {
    Flowchart::Shape shape = Flowchart::Shape::Box;
    QString label; ///< Null if none is given.
};
/// What follows a node's id, with its brackets: `([Start])`, or `@{ shape: cyl, label: "Data" }`.
ShapedLabel shapedLabelOf(QStringView bracketed);

/// Of a style such as `fill:#f9f,stroke:#333`. Invalid if it names none.
QColor fillOf(const QString &style);

} // namespace sightglass::mermaid
