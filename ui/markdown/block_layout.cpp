#include "ui/markdown/block_layout.h"

#include "ui/theme/painting.h"

#include <QPainter>

#include <numeric>

namespace sightglass {

BlockLayout::BlockLayout(TextLook look)
    : m_look(std::move(look))
{
}

bool BlockLayout::canBecome(const Block &next) const
{
    return next.kind == m_block.kind && next.level == m_block.level && next.columns == m_block.columns
        && next.language == m_block.language && next.wraps == m_block.wraps && next.gutter == m_block.gutter
        && (next.kind != Block::Kind::AlertTitle || next.containers == m_block.containers);
}

void BlockLayout::setBlock(Block next, int width)
{
    std::vector<Text> texts = std::exchange(next.texts, std::move(m_block.texts));
    m_block = std::move(next);
    replaceTextsAfter(0, std::move(texts));
    setWidth(width);
}

void BlockLayout::replaceTextsAfter(size_t kept, std::vector<Text> texts)
{
    const auto fresh = std::ranges::mismatch(std::span(m_block.texts).subspan(kept), texts).in2;
    const int same = int(kept) + int(fresh - texts.begin());
    if (fresh == texts.end() && std::cmp_equal(same, m_block.texts.size()))
        return;
    m_block.texts.resize(same);
    m_block.texts.insert(m_block.texts.end(), std::move_iterator(fresh), std::move_iterator(texts.end()));
    forgetFrom(same);
    m_layouts.erase(m_layouts.lower_bound(same), m_layouts.end());
    m_isArranged = false;
    m_rows.resize(int(m_block.texts.size()) / columnCount());
    estimateFrom(same / columnCount());
}

void BlockLayout::setWidth(int width)
{
    if (std::exchange(m_setWidth, width) != width)
        takeWidth(width);
}

void BlockLayout::widen(int room)
{
    // In steps, so that a line that is streaming does not change it with every word.
    const int step = px(80);
    const int wanted = std::max(naturalWidth() - m_setWidth, 0);
    takeWidth(m_setWidth + std::min((wanted + step - 1) / step * step, room));
}

void BlockLayout::takeWidth(int width)
{
    if (std::exchange(m_width, width) == width)
        return;
    m_isArranged = false;
    estimateFrom(0);
}

int BlockLayout::height() const
{
    return margins().top() + gridRect().height() + margins().bottom();
}

void BlockLayout::measure(int top, int bottom)
{
    const int columns = columnCount();
    const int padding = cellPadding().top() + cellPadding().bottom();
    const int end = std::min(bottom - margins().top(), maxGridHeight());
    const int first = m_rows.count() > 0 ? m_rows.indexAt(top - margins().top()) : 0;
    int row = first;
    for (; row < m_rows.count() && m_rows.top(row) < end; ++row) {
        int tallest = 0;
        for (int column = 0; column < columns; ++column)
            tallest = std::max(tallest, layoutOf(row * columns + column).height());
        m_rows.set(row, tallest + padding);
    }
    m_layouts.erase(m_layouts.begin(), m_layouts.lower_bound(first * columns));
    m_layouts.erase(m_layouts.lower_bound(row * columns), m_layouts.end());
    m_scrolled = std::min(m_scrolled, overflow());
}

void BlockLayout::paint(QPainter &painter, const PaintState &state, int index)
{
    paintFrame(painter, state);
    const QRect grid = gridRect();
    const QRect shown = grid & QRect(grid.x(), state.exposed.y(), grid.width(), state.exposed.height());
    painter.save();
    if (overflow() > 0 || isCut())
        painter.setClipRect(grid, Qt::IntersectClip);
    const IndexRange rows = m_rows.between(shown.top() - grid.top(), shown.bottom() + 1 - grid.top());
    for (int text = rows.first * columnCount(); text < rows.end * columnCount(); ++text) {
        const TextLayout &layout = layoutOf(text);
        const int length = int(m_block.texts[text].string.size());
        const auto selected = state.selection ? state.selection->within(index, text, length) : std::nullopt;
        layout.paint(painter, originOf(text),
                     m_block.texts[text].kind == Text::Kind::Note ? Color::Faint : state.color,
                     selected.value_or(std::pair(0, 0)));
        if (state.caret && text + 1 == int(m_block.texts.size()))
            layout.paintCaret(painter, originOf(text));
    }
    painter.restore();
    if (overflow() > 0)
        paintBox(painter, scrollHandle(), metrics::inlineRadius, theme().buttonOutline());
    paintOver(painter, state);
}

TextPosition BlockLayout::positionAt(QPoint point)
{
    if (m_rows.count() == 0 || point.y() < gridRect().top())
        return {};
    if (point.y() > gridRect().bottom())
        return {0, int(m_block.texts.size()) - 1, int(m_block.texts.back().string.size())};
    const int text = textAt(point);
    const TextLayout &layout = layoutOf(text);
    return {0, text, layout.offsetAt(point - originOf(text))};
}

int BlockLayout::topOf(int text) const
{
    return margins().top()
         + std::min(m_rows.top(std::min(text / columnCount(), m_rows.count())), maxGridHeight());
}

Hotspot BlockLayout::hotspotAt(QPoint point)
{
    if (overflow() > 0 && scrollHandle().adjusted(0, -px(4), 0, px(4)).contains(point)) {
        const int travel = std::max(gridRect().width() - scrollHandle().width(), 1);
        return {.action = Hotspot::Action::ScrollSideways, .scrollRatio = double(overflow()) / travel};
    }
    if (m_rows.count() == 0 || !gridRect().contains(point))
        return {};
    const int text = textAt(point);
    const TextLayout &layout = layoutOf(text);
    const QString link = layout.linkAt(point - originOf(text));
    return {link.isEmpty() ? Hotspot::Action::Select : Hotspot::Action::OpenLink, link};
}

bool BlockLayout::scrollSideways(int distance)
{
    const int next = std::clamp(m_scrolled + distance, 0, overflow());
    return std::exchange(m_scrolled, next) != next;
}

TextLook BlockLayout::lookOf(int) const
{
    TextLook look = m_look;
    // Markers are at the left, and text of either direction stays beside them.
    look.alignment.setFlag(Qt::AlignAbsolute, !m_block.containers.empty());
    return look;
}

void BlockLayout::paintFrame(QPainter &painter, const PaintState &)
{
    if (m_block.kind == Block::Kind::Rule)
        painter.fillRect(0, height() / 2, m_width, 1, theme().color(Color::Border));
}

QRect BlockLayout::gridRect() const
{
    const QMargins around = margins();
    return {around.left(), around.top(), std::max(m_width - around.left() - around.right(), 1),
            std::min(m_rows.total(), maxGridHeight())};
}

QPoint BlockLayout::originOf(int text) const
{
    return {margins().left() + m_edges[text % columnCount()] + cellPadding().left() - m_scrolled,
            topOf(text) + cellPadding().top()};
}

int BlockLayout::textAt(QPoint point)
{
    arrangeColumns();
    const QPoint inGrid = point - gridRect().topLeft() + QPoint(m_scrolled, 0);
    const int column = int(std::ranges::upper_bound(m_edges, inGrid.x()) - m_edges.begin()) - 1;
    return m_rows.indexAt(inGrid.y()) * columnCount() + std::clamp(column, 0, columnCount() - 1);
}

TextLayout &BlockLayout::layoutOf(int text)
{
    arrangeColumns();
    if (const auto found = m_layouts.find(text); found != m_layouts.end())
        return found->second;
    const int column = text % columnCount();
    const int room = m_edges[column + 1] - m_edges[column] - cellPadding().left() - cellPadding().right();
    TextLayout &layout =
        m_layouts.try_emplace(text, m_block.texts[text], lookOf(text), room, colorsOf(text)).first->second;
    if (!m_look.wraps)
        m_widestLine = std::max(m_widestLine, layout.naturalWidth());
    return layout;
}

void BlockLayout::arrangeColumns()
{
    if (std::exchange(m_isArranged, true))
        return;
    const std::vector<int> widths = columnWidths(gridRect().width());
    std::vector<int> edges{0};
    std::partial_sum(widths.begin(), widths.end(), std::back_inserter(edges));
    if (edges != m_edges)
        m_layouts.clear();
    m_edges = std::move(edges);
}

void BlockLayout::estimateFrom(int row)
{
    const int perLine = std::max(2 * m_width / m_look.font.pixelSize() / columnCount(), 1);
    const int padding = cellPadding().top() + cellPadding().bottom();
    for (; row < m_rows.count(); ++row) {
        const int length = m_look.wraps ? int(m_block.texts[row * columnCount()].string.size()) : 0;
        m_rows.set(row, (length / perLine + 1) * m_look.lineHeight + padding);
    }
}

int BlockLayout::overflow() const
{
    return std::max(contentWidth() - gridRect().width(), 0);
}

int BlockLayout::contentWidth() const
{
    return std::max(m_widestLine, m_edges.empty() ? 0 : m_edges.back());
}

QRect BlockLayout::scrollHandle() const
{
    const QRect grid = gridRect();
    const int length = std::max(grid.width() * grid.width() / (grid.width() + overflow()), px(32));
    const int offset = int(qint64(grid.width() - length) * m_scrolled / overflow());
    const int bottom = std::min(height(), std::max(m_inView.second, px(64)));
    return {grid.left() + offset, bottom - px(7), length, px(4)};
}

} // namespace sightglass
