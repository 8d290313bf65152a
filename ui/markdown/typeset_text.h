#pragma once

#include "ui/markdown/text_formats.h"
#include "ui/maths/maths_box.h"

namespace sightglass {

/// A Text with its formulas typeset. QTextLayout has no objects of its own, so it is given an invisible
/// character of the right width for each piece. A formula that cannot be set keeps its source.
class TypesetText
{
public:
    /// Formulas shrink to fit `width`, if there is one.
    TypesetText(const Text &text, const QFont &font, std::optional<int> width);

    const Text &shown() const { return m_shown; }
    TextFormats standInFormats(const QFont &font) const;
    /// Whether it is one displayed formula.
    bool isCentred() const { return m_isCentred; }

    /// The range of shown() that covers a range of the source. A formula is covered whole.
    std::pair<int, int> shownRange(std::pair<int, int> range) const;
    int sourceOffset(int shownOffset) const;

    /// The room that the formulas in `line` need above and below its baseline.
    std::pair<int, int> reachIn(const QTextLine &line) const;
    void paint(QPainter &painter, const QTextLayout &layout, QPoint origin, Color color) const;

private:
    struct Piece {
        int offset = 0;
        MathsBox box;
        double scale = 1;
    };

    struct Formula {
        int start = 0;
        int end = 0;
        int shownStart = 0;
        int shownEnd = 0;
    };

    void addFormula(const Text &text, const Text::Span &span, const QFont &font, std::optional<int> width);

    Text m_shown;
    std::vector<Formula> m_formulas;
    std::vector<Piece> m_pieces;
    bool m_isCentred = false;
};

} // namespace sightglass
