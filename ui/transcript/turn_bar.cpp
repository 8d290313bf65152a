#include "ui/transcript/turn_bar.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"

#include <QPainter>

namespace sightglass {
namespace {

constexpr int buttonSide = 22;

QRect takeRight(QRect &room, int width)
{
    room.setRight(room.right() - width);
    return {room.right() + 1, room.top(), width, room.height()};
}

/// Under the bubble, from the right: the switcher, which must not move, and then Edit.
void fillForUser(TurnBar &bar, const Outline &outline, int index, QRect room)
{
    if (const std::vector<TurnCommand> steps = attemptCommandsOf(outline, index); !steps.empty()) {
        const Attempt &attempt = *outline.model().rowAt(index).attempt;
        bar.counter = QString("%1 / %2").arg(attempt.number).arg(attempt.count);
        bar.buttons.push_back({steps.back(), takeRight(room, px(buttonSide))});
        bar.counterRect =
            takeRight(room, textWidth(QString("%1 / %1").arg(attempt.count), Type::Secondary) + px(6));
        bar.buttons.push_back({steps.front(), takeRight(room, px(buttonSide))});
    }
    for (const TurnCommand &command : rerunCommandsOf(outline, index))
        bar.buttons.push_back({command, takeRight(room, px(buttonSide)), true});
}

TurnBar barUnder(const Outline &outline, int index, const QRect &gap, int turnTop)
{
    const Row &row = outline.model().rowAt(index);
    QRect room(gap.left(), gap.top() + px(3), gap.width(), px(buttonSide));
    TurnBar bar{.row = row.id, .hoverArea = QRect(QPoint(gap.left(), turnTop), room.bottomRight())};
    if (row.speaker == Speaker::User) {
        fillForUser(bar, outline, index, room);
        return bar;
    }
    // The button's icon, and not its edge, lines up with the text.
    room.setRect(room.left() - px(3), room.top(), px(buttonSide), room.height());
    // Under a card that has buttons of its own, it would only distract.
    const bool hasButtons = row.as<ApprovalRow>() || row.as<ErrorRow>() || row.as<NoticeRow>();
    const bool isLatestAnswer = !hasButtons && outline.neighbour(index, 1) < 0;
    for (const TurnCommand &command : rerunCommandsOf(outline, index))
        bar.buttons.push_back({command, room, !isLatestAnswer});
    return bar;
}

} // namespace

void TurnBar::paint(QPainter &painter, const PaintState &state) const
{
    for (const Button &button : buttons) {
        const bool hovered = button.command.enabled && state.hovers(button.rect);
        if (button.needsHover && !hovered && !state.hovers(hoverArea))
            continue;
        if (hovered)
            paintBox(painter, button.rect, metrics::controlRadius, theme().color(Color::Hover));
        const QColor color = theme().color(hovered ? Color::Text : Color::Muted);
        paintIcon(painter, button.rect.adjusted(px(4), px(4), -px(4), -px(4)), button.command.icon,
                  button.command.enabled ? color : theme().buttonOutline());
    }
    paintText(painter, counterRect, counter, Type::Secondary, Color::Muted, Qt::AlignHCenter);
}

std::vector<TurnBar> turnBarsOf(Scene &scene)
{
    const Outline &outline = scene.outline();
    const std::vector<Placement> &rows = scene.placements();
    const QRect column = scene.geometry().column();
    std::vector<TurnBar> bars;
    int turnTop = 0;
    for (const Placement &row : rows) {
        if (!outline.beginsTurn(row.index))
            continue;
        const int above = outline.neighbour(row.index, -1);
        const QRect gap(column.left(), row.rect.top() - row.gapAbove, column.width(), row.gapAbove);
        bars.push_back(barUnder(outline, above, gap, std::exchange(turnTop, row.rect.top())));
    }
    if (!rows.empty() && outline.neighbour(rows.back().index, 1) < 0)
        bars.push_back(barUnder(outline, rows.back().index, scene.geometry().tail(), turnTop));
    return bars;
}

} // namespace sightglass
