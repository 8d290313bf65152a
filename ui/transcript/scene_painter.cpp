#include "ui/transcript/scene_painter.h"

#include "ui/transcript/scene.h"
#include "ui/transcript/turn_bar.h"

#include <QPainter>

namespace sightglass {
namespace {

/// A line down from each step and subagent that the row lies in.
void paintRails(QPainter &painter, const Placement &row, const QRect &column)
{
    for (int x = row.rect.left() - px(16) - 1; x > column.left(); x -= px(24)) {
        painter.fillRect(x, row.rect.top() - row.gapAbove, 1, row.gapAbove + row.rect.height(),
                         theme().buttonOutline());
    }
}

void paintRow(QPainter &painter, Scene &scene, const Placement &row, const PaintState &state)
{
    paintRails(painter, row, scene.geometry().column());
    if (row.rect.bottom() < state.exposed.top() || row.rect.top() > state.exposed.bottom())
        return;
    PaintState inner = state.inside(row.rect.topLeft());
    inner.selection = scene.selection().rangeIn(row.index);
    painter.translate(row.rect.topLeft());
    row.item->paint(painter, inner);
    painter.translate(-row.rect.topLeft());
}

QRect thinkingDots(Scene &scene)
{
    if (scene.outline().settings().thinkingText.isEmpty())
        return {};
    const QRect tail = scene.geometry().tail();
    return {tail.left(), tail.top() + px(10), px(metrics::iconSize), px(20)};
}

void paintThinking(QPainter &painter, Scene &scene)
{
    const QRect dots = thinkingDots(scene);
    if (dots.isEmpty())
        return;
    paintThinkingDots(painter, dots);
    const QRect words(dots.left() + px(24), dots.top(), scene.geometry().column().width() - px(24),
                      dots.height());
    paintText(painter, words, scene.outline().settings().thinkingText, Type::Secondary, Color::Muted);
}

} // namespace

void paintScene(QPainter &painter, Scene &scene, const PaintState &state, FocusRing focusRing)
{
    painter.fillRect(state.exposed, theme().color(Color::Canvas));
    for (const Placement &row : scene.placements())
        paintRow(painter, scene, row, state);
    paintThinking(painter, scene);
    for (const TurnBar &bar : turnBarsOf(scene))
        bar.paint(painter, state);

    for (const Placement &row : scene.placements()) {
        const bool hasFocus = focusRing == FocusRing::Shown && row.id == scene.currentRow();
        const bool hovered =
            state.pointer && state.pointer->y() >= row.rect.top() && state.pointer->y() <= row.rect.bottom();
        if (hasFocus)
            paintFocusRing(painter, row.rect.adjusted(-px(5), -px(4), px(5), px(4)), metrics::bubbleRadius);
        if (hasFocus || hovered)
            paintCopyButton(painter, scene.copyButtonOf(row), state);
    }
}

QRegion animatedRegion(Scene &scene)
{
    QRegion region;
    for (const Placement &row : scene.geometry().placements()) {
        if (row.item->isAnimated())
            region += QRect(row.rect.topLeft(), QSize(row.rect.width(), row.item->header().height()));
    }
    return (region + thinkingDots(scene)) & scene.geometry().column();
}

} // namespace sightglass
