#include "ui/transcript/items/row_header.h"

#include <QPainter>

namespace sightglass {
namespace {

constexpr int gap = 8;
constexpr int smallIcon = 14;

QRect takeLeft(QRect &room, int width)
{
    const QRect taken(room.left(), room.top(), width, room.height());
    room.setLeft(room.left() + width + px(gap));
    return taken;
}

QRect takeRightWithGap(QRect &room, int width)
{
    room.setRight(room.right() - width - px(gap));
    return {room.right() + 1 + px(gap), room.top(), width, room.height()};
}

QRect roomOf(const RowHeader &header, int width)
{
    const int inset = header.style == RowHeader::Style::Bare ? 0 : px(12);
    return {inset, 0, width - 2 * inset, header.height()};
}

QRect takeButton(QRect &room, const RowHeader::Button &button)
{
    return takeRightWithGap(room, textWidth(button.text, Type::InterfaceMedium) + px(gap));
}

void paintStatus(QPainter &painter, const QRect &rect, Progress status)
{
    if (status == Progress::Active)
        paintSpinner(painter, rect);
    else if (status == Progress::Done)
        paintIcon(painter, rect, Icon::Check, Color::Success);
    else if (status == Progress::Failed)
        paintIcon(painter, rect, Icon::X, Color::Danger);
    else
        paintIcon(painter, rect, Icon::CircleDashed, Color::Faint);
}

/// Paints what stands at the right, and takes its room.
void paintTrailing(QPainter &painter, const RowHeader &header, QRect &room)
{
    if (!header.note.isEmpty()) {
        paintText(painter, takeRightWithGap(room, textWidth(header.note, Type::Secondary)), header.note,
                  Type::Secondary, Color::Faint);
    }
    if (header.status)
        paintStatus(painter, takeRightWithGap(room, px(smallIcon)), *header.status);
    if (header.pill) {
        const QSize size = pillSize(*header.pill);
        const QPoint corner(takeRightWithGap(room, size.width()).left(), (room.height() - size.height()) / 2);
        paintPill(painter, {corner, size}, *header.pill);
    }
}

void paintLeading(QPainter &painter, const RowHeader &header, QRect &room, bool selected)
{
    if (header.spins)
        paintSpinner(painter, takeLeft(room, px(metrics::iconSize)));
    else if (header.icon)
        paintIcon(painter, takeLeft(room, px(metrics::iconSize)), *header.icon, header.iconColor);

    const auto paintWords = [&](const QString &text, Type type, Color color) {
        if (text.isEmpty() || room.width() < px(24))
            return;
        if (selected) {
            const int width = std::min(textWidth(text, type) + px(gap), room.width());
            painter.fillRect(room.left(), (room.height() - px(20)) / 2, width, px(20),
                             theme().textSelection());
        }
        takeLeft(room, paintText(painter, room, text, type, color));
    };
    const int tallyWidth = header.tally.isEmpty() ? 0 : textWidth(header.tally, Type::Data) + px(gap);
    room.setRight(room.right() - tallyWidth);
    paintWords(header.title, header.titleType, header.titleColor);
    paintWords(header.detail, header.detailType, header.detailColor);
    room.setRight(room.right() + tallyWidth);
    if (tallyWidth > 0)
        takeLeft(room, paintTally(painter, room, header.tally, Type::Data) - px(gap));
}

} // namespace

int RowHeader::height() const
{
    switch (style) {
    case Style::None:
        return 0;
    case Style::Bare:
        return px(22);
    case Style::Card:
        return px(36);
    }
    return 0;
}

void RowHeader::paint(QPainter &painter, int width, Fold fold, const PaintState &state) const
{
    QRect room = roomOf(*this, width);
    const bool hovered = state.hovers(room);
    for (const Button &button : buttons) {
        const QRect rect = takeButton(room, button);
        paintText(painter, rect, button.text, Type::InterfaceMedium,
                  state.hovers(rect) ? Color::Text : Color::Accent, Qt::AlignRight);
    }
    const bool hasChevron = fold != Fold::Fixed && buttons.empty();
    const auto takeChevron = [&] { return hasChevron ? takeRightWithGap(room, px(smallIcon)) : QRect(); };
    QRect chevron = style == Style::Card ? takeChevron() : QRect();
    paintTrailing(painter, *this, room);
    if (style == Style::Bare)
        chevron = takeChevron();
    const bool selected = state.selection && state.selection->from == TextPosition::beforeAll()
                       && state.selection->to != TextPosition::beforeAll();
    paintLeading(painter, *this, room, selected);

    if (style == Style::Bare)
        chevron.moveLeft(room.left() - px(2));
    if (hasChevron) {
        paintIcon(painter, chevron, fold == Fold::Open ? Icon::ChevronDown : Icon::ChevronRight,
                  hovered ? Color::Text : Color::Faint);
    }
}

Hotspot::Action RowHeader::actionAt(QPoint point, int width, Fold fold) const
{
    QRect room = roomOf(*this, width);
    for (const Button &button : buttons) {
        if (takeButton(room, button).contains(point))
            return button.action;
    }
    return fold != Fold::Fixed && buttons.empty() ? Hotspot::Action::Fold : Hotspot::Action::None;
}

} // namespace sightglass
