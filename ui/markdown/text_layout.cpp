#include "ui/markdown/text_layout.h"

#include "ui/markdown/interaction.h"
#include "ui/theme/painting.h"

#include <QGlyphRun>
#include <QPainter>
#include <QStyle>
#include <QtMath>

namespace sightglass {
namespace {

constexpr int spacesPerTab = 4;

bool mayRunRightToLeft(const QString &string)
{
    return std::ranges::any_of(string, [](QChar each) {
        return each.direction() == QChar::DirR || each.direction() == QChar::DirAL;
    });
}

} // namespace

TextLayout::TextLayout(const Text &text, const TextLook &look, int width, const TextFormats &colors)
    : m_text(text, look.font, look.wraps ? std::optional(width) : std::nullopt)
    , m_layout(m_text.shown().string, look.font)
    , m_lineHeight(look.lineHeight)
{
    const QFontMetricsF metrics(look.font);
    const Qt::LayoutDirection direction =
        look.followsScript && text.string.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight;
    QTextOption option(m_text.isCentred() ? Qt::AlignHCenter
                                          : QStyle::visualAlignment(direction, look.alignment));
    option.setTextDirection(direction);
    option.setWrapMode(look.wraps ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::NoWrap);
    if (text.string.contains(u'\t'))
        option.setTabStopDistance(spacesPerTab * metrics.horizontalAdvance(u' '));
    m_layout.setTextOption(option);
    m_layout.setFormats(colors + formatsOf(m_text.shown(), look.font) + m_text.standInFormats(look.font));
    m_layout.setCacheEnabled(true);

    const int baseline = qRound((m_lineHeight + metrics.ascent() - metrics.descent()) / 2);
    m_layout.beginLayout();
    for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
        line.setLineWidth(width);
        const auto [above, below] = m_text.reachIn(line);
        const int y = height() + std::max(baseline, above);
        if (line.lineNumber() == 0)
            m_drop = y - baseline;
        line.setPosition({0, y - line.ascent()});
        m_lineTops.push_back(y + std::max(m_lineHeight - baseline, below));
        m_naturalWidth = std::max(m_naturalWidth, qCeil(line.naturalTextWidth()));
    }
    m_layout.endLayout();
}

int TextLayout::naturalWidthOf(const Text &text, TextLook look)
{
    look.wraps = false;
    // Given exactly its own width, a line can still wrap on its last glyph's overhang.
    return TextLayout(text, look, 0).naturalWidth() + 2;
}

void TextLayout::paint(QPainter &painter, QPoint origin, Color color, std::pair<int, int> selected) const
{
    for (const Text::Span &span : m_text.shown().spans) {
        if (span.style.code)
            paintCodeBackground(painter, origin, span);
    }
    const auto [from, to] = m_text.shownRange(selected);
    for (const QRectF &box : boxesOf(from, to))
        painter.fillRect(box.translated(origin), theme().textSelection());
    painter.setPen(theme().color(color));
    m_layout.draw(&painter, origin);
    m_text.paint(painter, m_layout, origin, color);
}

void TextLayout::paintCaret(QPainter &painter, QPoint origin) const
{
    const QTextLine line = m_layout.lineAt(m_layout.lineCount() - 1);
    const int x = qRound(line.cursorToX(int(m_layout.text().size())))
                + px(m_layout.textOption().textDirection() == Qt::RightToLeft ? -5 : 3);
    const QRect caret(x, height() - m_lineHeight + px(3), px(2), m_lineHeight - px(6));
    painter.fillRect(caret.translated(origin), theme().color(Color::Accent));
}

int TextLayout::offsetAt(QPoint point) const
{
    const int below = int(std::ranges::upper_bound(m_lineTops, point.y()) - m_lineTops.begin());
    const int line = std::clamp(below - 1, 0, m_layout.lineCount() - 1);
    return m_text.sourceOffset(m_layout.lineAt(line).xToCursor(point.x()));
}

QString TextLayout::linkAt(QPoint point) const
{
    const auto covers = [&](const QRectF &box) { return box.contains(point); };
    for (const Text::Span &span : m_text.shown().spans) {
        if (!span.style.link.isEmpty()
            && std::ranges::any_of(boxesOf(span.start, span.start + span.length), covers))
            return span.style.link;
    }
    return {};
}

std::vector<QRectF> TextLayout::boxesOf(int from, int to) const
{
    std::vector<QRectF> boxes;
    for (int index = 0; from < to && index < m_layout.lineCount(); ++index) {
        const QTextLine line = m_layout.lineAt(index);
        const int first = std::max(from, line.textStart());
        const int end = std::min(to, line.textStart() + line.textLength());
        if (first >= end)
            continue;
        const auto add = [&](double left, double right) {
            boxes.emplace_back(left, m_lineTops[index], right - left,
                               m_lineTops[index + 1] - m_lineTops[index]);
        };
        if (mayRunRightToLeft(m_layout.text().sliced(line.textStart(), line.textLength()))) {
            for (const QGlyphRun &run : line.glyphRuns(first, end - first))
                add(run.boundingRect().left(), run.boundingRect().right());
        } else {
            add(line.cursorToX(first), line.cursorToX(end));
        }
    }
    return boxes;
}

void TextLayout::paintCodeBackground(QPainter &painter, QPoint origin, const Text::Span &span) const
{
    for (const QRectF &box : boxesOf(span.start, span.start + span.length)) {
        paintBox(painter, box.translated(origin).adjusted(-inlineCodePadding(), 1, 0, -1),
                 metrics::inlineRadius, theme().color(Color::Hover));
    }
}

} // namespace sightglass
