#include "ui/markdown/table_layout.h"

#include "ui/theme/painting.h"

#include <QPainter>

#include <numeric>

namespace sightglass {
namespace {

// Later rows have no say in the widths, so a long table holds still while it grows.
constexpr int sampledRows = 30;
constexpr int sampledLength = 200;
constexpr int narrowestColumn = 96;
/// Prose that wraps at this width is no reason for a table to be wider than the text around it.
constexpr int roomyColumn = 280;

} // namespace

TableLayout::TableLayout()
    : BlockLayout(TextLook::of(Type::Interface))
{
}

QMargins TableLayout::cellPadding() const
{
    return {px(12), px(6), px(12), px(6)};
}

int TableLayout::naturalWidth()
{
    int width = margins().left() + margins().right();
    for (const int wanted : wantedWidths())
        width += std::min(wanted, px(roomyColumn));
    return width;
}

std::vector<int> TableLayout::columnWidths(int available)
{
    return shareWidth(wantedWidths(), available, px(narrowestColumn));
}

std::vector<int> TableLayout::wantedWidths()
{
    const int sampled = std::min(rows().count(), sampledRows) * columnCount();
    for (int cell = int(m_naturalWidths.size()); cell < sampled; ++cell) {
        const Text &text = block().texts[cell];
        m_naturalWidths.push_back(text.string.size() > sampledLength
                                      ? px(metrics::columnWidth)
                                      : TextLayout::naturalWidthOf(text, lookOf(cell)));
    }
    std::vector<int> wanted(columnCount());
    for (int cell = 0; cell < sampled; ++cell) {
        int &column = wanted[cell % columnCount()];
        column = std::max(column, m_naturalWidths[cell] + cellPadding().left() + cellPadding().right());
    }
    return wanted;
}

TextLook TableLayout::lookOf(int text) const
{
    TextLook look = BlockLayout::lookOf(text);
    look.alignment = block().columns[text % columnCount()] | Qt::AlignAbsolute;
    if (text < columnCount())
        look.font.setWeight(QFont::DemiBold);
    return look;
}

void TableLayout::forgetFrom(int text)
{
    m_naturalWidths.resize(std::min(m_naturalWidths.size(), size_t(text)));
}

void TableLayout::paintFrame(QPainter &painter, const PaintState &state)
{
    const QRect frame(0, 0, width(), height());
    const QColor line = theme().color(Color::Border);
    painter.save();
    painter.setClipRect(0, 0, width(), topOf(columnCount()), Qt::IntersectClip);
    paintBox(painter, frame, metrics::cardRadius, theme().color(Color::Raised));
    painter.restore();
    paintBox(painter, frame, metrics::cardRadius, {}, line);
    const IndexRange shown = rows().between(state.exposed.top() - 1, state.exposed.bottom() + 1);
    for (int row = std::max(shown.first, 1); row < shown.end; ++row)
        painter.fillRect(0, topOf(row * columnCount()), width(), 1, line);
}

std::vector<int> shareWidth(std::vector<int> wanted, int available, int minimum)
{
    std::vector<int> ascending = wanted;
    std::ranges::sort(ascending);
    int left = available;
    int limit = std::numeric_limits<int>::max();
    for (size_t index = 0; index < ascending.size(); ++index) {
        const int share = left / int(ascending.size() - index);
        if (ascending[index] > share) {
            limit = std::max(share, minimum);
            break;
        }
        left -= ascending[index];
    }
    for (int &width : wanted)
        width = std::min(width, limit);

    const int spare = std::max(available - std::accumulate(wanted.begin(), wanted.end(), 0), 0);
    for (int &width : wanted)
        width += spare / int(wanted.size());
    wanted.back() += spare % int(wanted.size());
    return wanted;
}

} // namespace sightglass
