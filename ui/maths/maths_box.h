#pragma once

#include "ui/theme/theme.h"

#include <QGlyphRun>
#include <QLineF>

#include <optional>
#include <vector>

class QPainter;

namespace sightglass {

/// Typeset maths. Its origin is at the left end of its baseline, and y grows downwards.
struct MathsBox {
    struct Run {
        QGlyphRun glyphs;
        QPointF origin;
        std::optional<Color> color;
    };

    struct Stroke {
        QLineF line;
        double thickness = 0;
        std::optional<Color> color;
    };

    double width = 0;
    double ascent = 0;
    double descent = 0;
    double overhang = 0; ///< How far a slanted glyph leans out beyond `width`.
    std::optional<double> accentX; ///< Only a lone glyph has one.
    std::vector<Run> runs;
    std::vector<Stroke> strokes;

    double fullWidth() const { return width + overhang; }
    double height() const { return ascent + descent; }

    /// These two grow the box around what they add.
    void add(const MathsBox &box, QPointF origin);
    void addStroke(const QLineF &line, double thickness);
    /// Colours what has no colour yet.
    void tint(Color color);
    void paint(QPainter &painter, Color color) const;
};

} // namespace sightglass
