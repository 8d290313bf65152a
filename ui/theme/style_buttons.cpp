#include "ui/theme/button_kind.h"
#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QPainter>

namespace sightglass::parts {
namespace {

constexpr int iconGap = 6;
constexpr int hintGap = 8;
constexpr int chevronSize = 12;

Type typeOf(const ButtonFace &face)
{
    return buttonKind(face.widget) == ButtonKind::Quiet ? Type::Interface : Type::InterfaceMedium;
}

int padding(const ButtonFace &face)
{
    if (buttonKind(face.widget) == ButtonKind::Link)
        return theme().px(4);
    return theme().px(face.text.isEmpty() ? 6 : 10);
}

/// Of what follows the text.
int hintWidth(const ButtonFace &face)
{
    if (opensChoices(face.widget))
        return theme().px(chevronSize + 2);
    const QString hint = keyHint(face.widget);
    return hint.isEmpty() ? 0 : theme().px(hintGap) + textWidth(hint, Type::Caption);
}

int contentWidth(const ButtonFace &face)
{
    const int icon =
        face.icon.isNull() ? 0 : theme().px(metrics::iconSize + (face.text.isEmpty() ? 0 : iconGap));
    return icon + textWidth(face.text, typeOf(face)) + hintWidth(face);
}

Color inkOf(ButtonKind kind, QStyle::State state)
{
    if (!state.testFlag(QStyle::State_Enabled))
        return Color::Control;
    switch (kind) {
    case ButtonKind::Primary:
        return Color::OnAccentFill;
    case ButtonKind::Danger:
        return Color::Danger;
    case ButtonKind::Link:
        return Color::Accent;
    case ButtonKind::Quiet:
        return state & (QStyle::State_On | QStyle::State_MouseOver) ? Color::Text : Color::Muted;
    case ButtonKind::Outlined:
        break;
    }
    return Color::Text;
}

void paintSurface(QPainter &painter, const QStyleOption &option, const ButtonFace &face)
{
    const ButtonKind kind = buttonKind(face.widget);
    const Theme &look = theme();
    const bool enabled = option.state.testFlag(QStyle::State_Enabled);
    const bool pressed = option.state.testFlag(QStyle::State_Sunken);
    const bool hovered = enabled && (pressed || option.state.testFlag(QStyle::State_MouseOver));
    const bool outlined = kind == ButtonKind::Outlined || kind == ButtonKind::Danger;

    QColor fill;
    if (kind == ButtonKind::Primary && enabled)
        fill = look.color(Color::AccentFill).darker(hovered ? 110 : 100);
    else if (option.state.testFlag(QStyle::State_On) && !face.text.isEmpty())
        fill = look.color(Color::Selected);
    else if (kind == ButtonKind::Primary || hovered)
        fill = look.color(Color::Hover);
    else if (outlined)
        fill = look.color(Color::Raised);
    if (pressed && fill.isValid())
        fill = fill.darker(106);
    paintBox(painter, option.rect, metrics::controlRadius, fill, outlined ? look.buttonOutline() : QColor());

    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        paintFocusRing(painter, option.rect, metrics::controlRadius);
}

} // namespace

QString withoutMnemonic(QString text)
{
    for (qsizetype at = text.indexOf('&'); at >= 0; at = text.indexOf('&', at + 1))
        text.remove(at, 1);
    return text;
}

ButtonFace faceOf(const QStyleOptionButton &option, const QWidget *widget)
{
    return {withoutMnemonic(option.text), option.icon, widget};
}

ButtonFace faceOf(const QStyleOptionToolButton &option, const QWidget *widget)
{
    const bool iconOnly = option.toolButtonStyle == Qt::ToolButtonIconOnly && !option.icon.isNull();
    return {iconOnly ? QString() : withoutMnemonic(option.text),
            option.toolButtonStyle == Qt::ToolButtonTextOnly ? QIcon() : option.icon, widget};
}

QSize buttonSize(const ButtonFace &face)
{
    return {contentWidth(face) + 2 * padding(face), theme().px(metrics::controlHeight)};
}

void paintButton(QPainter &painter, const QStyleOption &option, const ButtonFace &face)
{
    const ButtonKind kind = buttonKind(face.widget);
    const Color ink = inkOf(kind, option.state);
    paintSurface(painter, option, face);

    // A stretched button with a key hint reads like a menu item: text at the left, key at the right.
    const QString hint = keyHint(face.widget);
    const int slack = hint.isEmpty() ? std::max(0, option.rect.width() - buttonSize(face).width()) / 2 : 0;
    QRect content = option.rect.adjusted(padding(face) + slack, 0, -padding(face), 0);
    if (!face.icon.isNull()) {
        const int side = theme().px(metrics::iconSize);
        const QIcon::Mode lit = ink == Color::OnAccentFill ? QIcon::Selected : QIcon::Normal;
        face.icon.paint(
            &painter, QRect(content.left(), content.top() + (content.height() - side) / 2, side, side),
            Qt::AlignCenter, option.state.testFlag(QStyle::State_Enabled) ? lit : QIcon::Disabled);
        content.setLeft(content.left() + side + theme().px(iconGap));
    }
    if (opensChoices(face.widget)) {
        const int side = theme().px(chevronSize);
        paintIcon(painter, QRect(content.right() + 3 - side, content.top(), side, content.height()),
                  Icon::ChevronDown, Color::Faint);
    }
    paintText(painter, content, hint, Type::Caption, kind == ButtonKind::Primary ? ink : Color::Faint,
              Qt::AlignRight);
    paintText(painter, content.adjusted(0, 0, 1 - hintWidth(face), 0), face.text, typeOf(face), ink);
}

} // namespace sightglass::parts
