#include "ui/markdown/interaction.h"

#include "ui/theme/painting.h"

namespace sightglass {

std::optional<std::pair<int, int>> TextRange::within(int block, int text, int length) const
{
    const TextPosition first = std::max(from, {block, text, 0});
    const TextPosition last = std::min(to, {block, text, length});
    return first <= last ? std::optional(std::pair(first.offset, last.offset)) : std::nullopt;
}

PaintState PaintState::inside(QPoint origin) const
{
    PaintState moved = *this;
    moved.exposed.translate(-origin);
    if (pointer)
        moved.pointer = *pointer - origin;
    return moved;
}

void paintCopyButton(QPainter &painter, const QRect &rect, const PaintState &state)
{
    const bool hovered = state.hovers(rect);
    if (hovered)
        paintBox(painter, rect, metrics::controlRadius, theme().color(Color::Hover));
    const int inset = (rect.width() - px(14)) / 2;
    const QRect icon = rect.adjusted(inset, inset, -inset, -inset);
    if (hovered && state.copied)
        paintIcon(painter, icon, Icon::Check, Color::Success);
    else
        paintIcon(painter, icon, Icon::Copy, hovered ? Color::Text : Color::Faint);
}

} // namespace sightglass
