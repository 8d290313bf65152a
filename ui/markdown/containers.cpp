#include "ui/markdown/containers.h"

#include "ui/markdown/interaction.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace sightglass {
namespace {

using enum Container::Kind;

int widthOf(const Container &container)
{
    if (container.kind == Quote)
        return px(16);
    if (container.kind == Footnote)
        return std::clamp(textWidth(container.label, Type::Secondary) + px(18), px(26), px(120));
    const int digits = int(QString::number(container.number).size());
    return px(26 + 9 * std::max(digits - 2, 0));
}

void paintCheckBox(QPainter &painter, const QRect &cell, bool done)
{
    const QRect box(cell.left() + px(3), cell.top() + (cell.height() - px(14)) / 2, px(14), px(14));
    if (done) {
        paintBox(painter, box, metrics::inlineRadius, theme().color(Color::AccentFill));
        paintIcon(painter, box.adjusted(px(2), px(2), -px(2), -px(2)), Icon::Check, Color::OnAccentFill);
    } else {
        paintBox(painter, box, metrics::inlineRadius, {}, theme().color(Color::Control));
    }
}

void paintMarker(QPainter &painter, const QRect &cell, const Container &item, const QFont &font, bool nested)
{
    const QColor ink = theme().color(Color::Muted);
    if (item.kind == Bullet) {
        const QRect dot(cell.left() + px(9), cell.center().y() - px(1), px(5), px(5));
        paintBox(painter, dot, metrics::inlineRadius, nested ? QColor() : ink, ink);
    } else if (item.kind == Number) {
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(cell.adjusted(0, 0, -px(6), 0), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString::number(item.number) + u'.');
    } else if (item.kind == Footnote) {
        paintText(painter, cell.adjusted(0, 0, -px(4), 0), u'[' + item.label + u']', Type::Secondary,
                  Color::Faint);
    } else {
        paintCheckBox(painter, cell, item.kind == DoneTask);
    }
}

/// Tasks and bullets may share a list.
Container::Kind listKindOf(const Block &block)
{
    const Container::Kind kind = block.containers.front().kind;
    return kind == Number || kind == Footnote ? kind : Bullet;
}

QString markerText(const Container &container)
{
    switch (container.kind) {
    case Quote:
        return "> ";
    case Bullet:
        return "- ";
    case Number:
        return QString::number(container.number) + ". ";
    case OpenTask:
        return "- [ ] ";
    case DoneTask:
        return "- [x] ";
    case Footnote:
        return "[^" + container.label + "]: ";
    }
    return {};
}

} // namespace

int gapBetween(const Block &previous, const Block &block)
{
    if (block.kind == Block::Kind::Heading)
        return px(20);
    if (previous.kind == Block::Kind::Heading)
        return px(6);
    if (previous.kind == Block::Kind::AlertTitle)
        return px(2);
    const bool bothProse = previous.kind == Block::Kind::Paragraph && block.kind == Block::Kind::Paragraph;
    if (block.isInList() && previous.isInList() && listKindOf(block) == listKindOf(previous))
        return px(bothProse && block.containers.back().begins ? 4 : 8);
    return px(block.isInList() || block.wraps ? 8 : 12);
}

int indentOf(const Block &block)
{
    int indent = 0;
    for (const Container &container : block.containers)
        indent += widthOf(container);
    return indent;
}

void paintContainers(QPainter &painter, const Block &block, const TextLook &look, int gap, int height,
                     int drop)
{
    int x = 0;
    for (const Container &container : block.containers) {
        if (container.kind == Quote) {
            const int top = container.begins ? 0 : -gap;
            painter.fillRect(x, top, px(3), height - top,
                             container.alert == Container::Alert::None
                                 ? theme().buttonOutline()
                                 : theme().color(lookOfAlert(container.alert).color));
        } else if (container.begins) {
            paintMarker(painter, {x, drop, widthOf(container), look.lineHeight}, container, look.font, x > 0);
        }
        x += widthOf(container);
    }
}

QString containerPrefix(const Block &block, bool isFirstLine)
{
    QString prefix;
    for (const Container &container : block.containers) {
        const QString marker = markerText(container);
        const QString blanks(container.kind == Footnote ? 4 : marker.size(), u' ');
        prefix += (container.begins && isFirstLine) || container.kind == Quote ? marker : blanks;
    }
    return prefix;
}

AlertLook lookOfAlert(Container::Alert alert)
{
    switch (alert) {
    case Container::Alert::Tip:
        return {Icon::CircleCheck, Color::Success};
    case Container::Alert::Important:
        return {Icon::Message, Color::Reasoning};
    case Container::Alert::Warning:
        return {Icon::TriangleAlert, Color::Warning};
    case Container::Alert::Caution:
        return {Icon::ShieldAlert, Color::Danger};
    default:
        return {Icon::Info, Color::Accent};
    }
}

} // namespace sightglass
