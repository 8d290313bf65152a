#include "ui/markdown/typeset_text.h"

#include "ui/markdown/interaction.h"
#include "ui/maths/tex_parser.h"
#include "ui/maths/typesetter.h"

#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPainter>
#include <QtMath>

#include <algorithm>

namespace sightglass {
namespace {

constexpr QChar standIn = u'i';
constexpr QChar zeroWidthSpace = u'\u200B';
// Anything smaller is harder to read than its source.
constexpr double leastFormulaScale = 0.55;

bool isFormula(const Text::Span &span)
{
    return span.style.maths != TextStyle::Maths::None;
}

} // namespace

TypesetText::TypesetText(const Text &text, const QFont &font, std::optional<int> width)
{
    if (std::ranges::none_of(text.spans, isFormula)) {
        m_shown = text;
        return;
    }
    int copied = 0;
    for (const Text::Span &span : text.spans) {
        m_shown.string += QStringView(text.string).sliced(copied, span.start - copied);
        copied = span.start + span.length;
        const int start = int(m_shown.string.size());
        if (isFormula(span))
            addFormula(text, span, font, width);
        if (m_shown.string.size() == start)
            m_shown.string +=
                text.string.sliced(span.start, span.length).replace(u'\n', QChar::LineSeparator);
        m_shown.spans.push_back({start, int(m_shown.string.size()) - start, span.style});
    }
    m_shown.string += QStringView(text.string).sliced(copied);
}

void TypesetText::addFormula(const Text &text, const Text::Span &span, const QFont &font,
                             std::optional<int> width)
{
    const std::optional<MathsNode> formula =
        parseTex(QStringView(text.string).sliced(span.start, span.length),
                 span.style.maths == TextStyle::Maths::Growing);
    std::vector<MathsBox> boxes = formula ? typeset(*formula, font) : std::vector<MathsBox>();
    if (boxes.empty())
        return;
    const double widest = std::ranges::max_element(boxes, {}, &MathsBox::width)->width;
    const double scale = width && widest > *width - 1 ? (*width - 1) / std::max(widest, 1.0) : 1;
    if (scale < leastFormulaScale)
        return;
    const int start = int(m_shown.string.size());
    for (MathsBox &box : boxes) {
        if (m_shown.string.size() > start)
            m_shown.string += zeroWidthSpace;
        if (span.style.struck)
            box.addStroke(QLineF(0, 0, box.width, 0).translated(0, -font.pixelSize() / 3.0), 1);
        m_pieces.push_back({int(m_shown.string.size()), std::move(box), scale});
        m_shown.string += standIn;
    }
    const int end = span.start + span.length;
    m_formulas.push_back({span.start, end, start, int(m_shown.string.size())});
    const QStringView after = QStringView(text.string).sliced(end).trimmed();
    m_isCentred = formula->size == MathsNode::Size::Display && span.start == 0 && !text.continues
               && (after.isEmpty() || (after.size() == 1 && after.front().isPunct()));
}

TextFormats TypesetText::standInFormats(const QFont &font) const
{
    TextFormats formats;
    if (m_pieces.empty())
        return formats;
    const double ownWidth = QFontMetricsF(font).horizontalAdvance(standIn);
    for (const Piece &piece : m_pieces) {
        QTextCharFormat format;
        format.setFontWeight(font.weight());
        format.setFontItalic(font.italic());
        format.setForeground(Qt::transparent);
        format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
        format.setFontLetterSpacing(std::max(piece.box.width * piece.scale, 1.0) - ownWidth);
        formats.append({piece.offset, 1, format});
    }
    return formats;
}

std::pair<int, int> TypesetText::shownRange(std::pair<int, int> range) const
{
    const auto shownOffset = [this](int offset, int Formula::*inside) {
        const auto next = std::ranges::lower_bound(m_formulas, offset, {}, &Formula::start);
        if (next == m_formulas.begin())
            return offset;
        const Formula &last = *std::prev(next);
        return offset < last.end ? last.*inside : last.shownEnd + offset - last.end;
    };
    if (range.first >= range.second)
        return {};
    return {shownOffset(range.first, &Formula::shownStart), shownOffset(range.second, &Formula::shownEnd)};
}

int TypesetText::sourceOffset(int shownOffset) const
{
    const auto next = std::ranges::lower_bound(m_formulas, shownOffset, {}, &Formula::shownStart);
    if (next == m_formulas.begin())
        return shownOffset;
    const Formula &last = *std::prev(next);
    if (2 * shownOffset < last.shownStart + last.shownEnd)
        return last.start;
    return last.end + std::max(shownOffset - last.shownEnd, 0);
}

std::pair<int, int> TypesetText::reachIn(const QTextLine &line) const
{
    const int margin = m_isCentred ? px(8) : 0;
    std::pair<int, int> reach;
    for (auto piece = std::ranges::lower_bound(m_pieces, line.textStart(), {}, &Piece::offset);
         piece != m_pieces.end() && piece->offset < line.textStart() + line.textLength(); ++piece) {
        reach.first = std::max(reach.first, qCeil(piece->box.ascent * piece->scale) + std::max(margin, 1));
        reach.second = std::max(reach.second, qCeil(piece->box.descent * piece->scale) + std::max(margin, 1));
    }
    return reach;
}

void TypesetText::paint(QPainter &painter, const QTextLayout &layout, QPoint origin, Color color) const
{
    for (const Piece &piece : m_pieces) {
        const QTextLine line = layout.lineForTextPosition(piece.offset);
        // A cursor's place is ambiguous beside text that runs the other way.
        const double x = line.glyphRuns(piece.offset, 1).value(0).positions().value(0).x();
        painter.save();
        painter.translate(origin + QPointF(x, line.y() + line.ascent()));
        painter.scale(piece.scale, piece.scale);
        piece.box.paint(painter, color);
        painter.restore();
    }
}

} // namespace sightglass
