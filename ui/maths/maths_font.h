#pragma once

#include "ui/maths/maths_box.h"

#include <hb-ot.h>

namespace sightglass {

/// The OpenType maths font at one size. Qt draws its glyphs, and HarfBuzz reads its MATH table.
class MathsFont
{
public:
    /// A font has sturdier glyphs for `scriptLevel` 1 and 2.
    MathsFont(double pixelSize, int scriptLevel);

    static bool isInstalled();
    /// The size at which its letters look as large as those of `text`.
    static double sizeBeside(const QFont &text);

    double em() const { return m_pixelSize; }
    double operator[](hb_ot_math_constant_t constant) const;

    MathsBox glyphs(const QString &text) const;
    /// A form of `sign` that is at least `length` tall or wide, or else the largest.
    MathsBox stretched(const QString &sign, double length, Qt::Orientation orientation) const;

private:
    double pixels(hb_position_t units) const;
    std::vector<hb_codepoint_t> shape(const QString &text, int scriptLevel) const;
    MathsBox glyph(hb_codepoint_t index) const;
    /// The same, with its box close around its ink.
    MathsBox trimmedGlyph(hb_codepoint_t index) const;
    std::optional<MathsBox> assembled(hb_codepoint_t index, double length, hb_direction_t direction) const;
    MathsBox inTextFont(const QString &text) const;

    int m_pixelSize;
    int m_scriptLevel;
};

} // namespace sightglass
