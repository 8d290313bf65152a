#include "ui/theme/style.h"

#include "ui/theme/icons.h"
#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QScrollBar>

namespace sightglass {
namespace {

constexpr int inputPadding = 8;

/// Calls `use` if the option is of the type that Qt documents for its element.
template <typename Option, typename Use>
void with(const QStyleOption *option, Use use)
{
    if (const auto *typed = qstyleoption_cast<const Option *>(option))
        use(*typed);
}

bool isFramed(const QStyleOption *option)
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    return frame && frame->lineWidth > 0;
}

} // namespace

Style::Style()
    : QProxyStyle("Fusion")
{
}

void Style::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    // A scroll bar has no groove, so the surface behind it must show.
    if (qobject_cast<QScrollBar *>(widget))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    const Theme &look = theme();
    switch (metric) {
    case PM_ButtonShiftHorizontal:
    case PM_ButtonShiftVertical:
    case PM_MenuBarItemSpacing:
    case PM_MenuButtonIndicator:
    case PM_TabBarBaseOverlap:
        return 0;
    // QSplitter widens the grab area of a handle this thin by itself.
    case PM_SplitterWidth:
    case PM_MenuPanelWidth:
        return 1;
    // Keeps a text area's square viewport off its rounded corners and focus halo.
    case PM_DefaultFrameWidth:
        return qobject_cast<const QAbstractScrollArea *>(widget) ? look.px(4) : 1;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
        return look.px(4);
    case PM_MenuBarVMargin:
        return look.px(2);
    case PM_ToolTipLabelFrameWidth:
        return look.px(5);
    case PM_MenuBarHMargin:
    case PM_CheckBoxLabelSpacing:
    case PM_RadioButtonLabelSpacing:
        return look.px(8);
    case PM_ScrollBarExtent:
        return look.px(10);
    case PM_ButtonIconSize:
    case PM_SmallIconSize:
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return look.px(metrics::iconSize);
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                     QStyleHintReturn *result) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_UnderlineShortcut:
        return 0;
    case SH_Menu_SupportsSections:
        return 1;
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    // Every menu bar asks for it, and Qt would load all its image plugins to read its own.
    return icon == SP_ToolBarHorizontalExtensionButton ? themedIcon(Icon::Ellipsis, Color::Muted)
                                                       : QProxyStyle::standardIcon(icon, option, widget);
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                              const QWidget *widget) const
{
    const Theme &look = theme();
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const auto asButton = [&](const auto &button) {
        size = parts::buttonSize(parts::faceOf(button, widget));
    };
    switch (type) {
    case CT_PushButton:
        with<QStyleOptionButton>(option, asButton);
        break;
    case CT_ToolButton:
        with<QStyleOptionToolButton>(option, asButton);
        break;
    case CT_MenuItem:
        with<QStyleOptionMenuItem>(option, [&](const auto &item) { size = parts::menuItemSize(item); });
        break;
    case CT_MenuBarItem:
        with<QStyleOptionMenuItem>(option, [&](const auto &item) { size = parts::menuBarItemSize(item); });
        break;
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox:
        size = {size.width() + 2 * look.px(inputPadding), look.px(metrics::inputHeight)};
        break;
    case CT_TabBarTab:
        size.setHeight(look.px(metrics::inputHeight));
        break;
    default:
        break;
    }
    return size;
}

QRect Style::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    const int padding = element == SE_LineEditContents && isFramed(option) ? theme().px(inputPadding) : 0;
    return rect.adjusted(padding, 0, -padding, 0);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    if (const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
        bar && control == CC_ScrollBar)
        return parts::scrollBarRect(*bar, part);
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return option->rect.adjusted(theme().px(inputPadding), 1, -theme().px(metrics::controlHeight), -1);
    return QProxyStyle::subControlRect(control, option, part, widget);
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    const Theme &look = theme();
    switch (element) {
    case PE_PanelLineEdit:
        if (isFramed(option))
            parts::paintInputFrame(*painter, *option, look.color(Color::Canvas));
        break;
    case PE_Frame:
    case PE_FrameLineEdit:
        parts::paintInputFrame(*painter, *option, option->palette.base().color());
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        parts::paintCheckBox(*painter, *option);
        break;
    case PE_IndicatorRadioButton:
        parts::paintRadioButton(*painter, *option);
        break;
    case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange))
            paintBox(*painter, option->rect, metrics::inlineRadius, {}, look.color(Color::Accent));
        break;
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        painter->fillRect(option->rect, look.buttonOutline());
        painter->fillRect(option->rect.adjusted(1, 1, -1, -1), look.color(Color::Raised));
        break;
    case PE_FrameMenu:
    case PE_FrameStatusBarItem:
    case PE_FrameTabBarBase:
    case PE_FrameTabWidget:
    case PE_PanelScrollAreaCorner:
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    switch (element) {
    case CE_PushButton:
        with<QStyleOptionButton>(option, [&](const auto &button) {
            parts::paintButton(*painter, button, parts::faceOf(button, widget));
        });
        break;
    case CE_MenuItem:
        with<QStyleOptionMenuItem>(option, [&](const auto &item) { parts::paintMenuItem(*painter, item); });
        break;
    case CE_MenuBarItem:
        with<QStyleOptionMenuItem>(option,
                                   [&](const auto &item) { parts::paintMenuBarItem(*painter, item); });
        break;
    case CE_MenuBarEmptyArea:
        painter->fillRect(option->rect, theme().color(Color::Chrome));
        break;
    case CE_TabBarTab:
        with<QStyleOptionTab>(option, [&](const auto &tab) { parts::paintTab(*painter, tab); });
        break;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        parts::paintHeaderSection(*painter, *option);
        break;
    case CE_Splitter:
        painter->fillRect(option->rect, theme().color(Color::Border));
        break;
    case CE_MenuEmptyArea:
        break;
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                               const QWidget *widget) const
{
    switch (control) {
    case CC_ToolButton:
        with<QStyleOptionToolButton>(option, [&](const auto &button) {
            parts::paintButton(*painter, button, parts::faceOf(button, widget));
        });
        break;
    case CC_ScrollBar:
        with<QStyleOptionSlider>(option, [&](const auto &bar) { parts::paintScrollBar(*painter, bar); });
        break;
    case CC_ComboBox:
        parts::paintComboBox(*painter, *option);
        break;
    default:
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace sightglass
