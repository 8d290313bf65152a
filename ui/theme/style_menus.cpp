#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QPainter>

namespace sightglass::parts {
namespace {

constexpr int itemPadding = 8;
constexpr int markColumn = 24;
constexpr int keysGap = 32;

void paintSeparator(QPainter &painter, const QStyleOptionMenuItem &option)
{
    const QRect &rect = option.rect;
    if (option.text.isEmpty())
        painter.fillRect(rect.left(), rect.center().y(), rect.width(), 1, theme().color(Color::Border));
    else
        paintText(painter, rect.adjusted(theme().px(itemPadding), 0, 0, 0), option.text, Type::CaptionStrong,
                  Color::Faint);
}

} // namespace

QSize menuItemSize(const QStyleOptionMenuItem &option)
{
    // QMenu adds the width of the longest shortcut itself.
    const int width = textWidth(option.text.section('\t', 0, 0), Type::Interface)
                    + theme().px(2 * itemPadding + markColumn + keysGap);
    if (option.menuItemType == QStyleOptionMenuItem::Separator)
        return {width, theme().px(option.text.isEmpty() ? 9 : metrics::tableRowHeight)};
    return {width, theme().px(metrics::controlHeight)};
}

void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &option)
{
    const Theme &look = theme();
    painter.fillRect(option.rect, look.color(Color::Raised));
    if (option.menuItemType == QStyleOptionMenuItem::Separator) {
        paintSeparator(painter, option);
        return;
    }
    const bool enabled = option.state.testFlag(QStyle::State_Enabled);
    if (enabled && option.state.testFlag(QStyle::State_Selected))
        paintBox(painter, option.rect, metrics::inlineRadius, look.color(Color::Selected));

    QRect content = option.rect.adjusted(look.px(itemPadding), 0, -look.px(itemPadding), 0);
    QRect mark(content.topLeft(), QSize(look.px(metrics::iconSize), content.height()));
    if (option.checked)
        paintIcon(painter, mark, Icon::Check, Color::Accent);
    if (option.menuItemType == QStyleOptionMenuItem::SubMenu) {
        mark.moveRight(content.right());
        paintIcon(painter, mark, Icon::ChevronRight);
    }
    content.setLeft(content.left() + look.px(markColumn));
    paintText(painter, content, withoutMnemonic(option.text.section('\t', 0, 0)), Type::Interface,
              enabled ? Color::Text : Color::Control);
    paintText(painter, content, option.text.section('\t', 1), Type::Caption, Color::Faint, Qt::AlignRight);
}

QSize menuBarItemSize(const QStyleOptionMenuItem &option)
{
    return {textWidth(withoutMnemonic(option.text), Type::Interface) + theme().px(2 * itemPadding),
            theme().px(metrics::tableRowHeight)};
}

void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &option)
{
    painter.fillRect(option.rect, theme().color(Color::Chrome));
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    if (isSelected)
        paintBox(painter, option.rect, metrics::inlineRadius, theme().color(Color::Selected));
    paintText(painter, option.rect, withoutMnemonic(option.text), Type::Interface,
              isSelected ? Color::Text : Color::Muted, Qt::AlignHCenter);
}

} // namespace sightglass::parts
