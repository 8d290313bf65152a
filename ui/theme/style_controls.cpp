#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QPainter>

namespace sightglass::parts {
namespace {

void paintIndicator(QPainter &painter, const QStyleOption &option, int radius)
{
    const Theme &look = theme();
    if (option.state.testFlag(QStyle::State_Off)) {
        paintBox(painter, option.rect, radius, look.color(Color::Canvas), look.color(Color::Control));
    } else {
        const bool enabled = option.state.testFlag(QStyle::State_Enabled);
        paintBox(painter, option.rect, radius, look.color(enabled ? Color::AccentFill : Color::Control));
    }
}

QRect shrunk(const QRect &rect, int inset)
{
    return rect.adjusted(inset, inset, -inset, -inset);
}

} // namespace

void paintInputFrame(QPainter &painter, const QStyleOption &option, const QColor &fill)
{
    const bool editable =
        option.state.testFlag(QStyle::State_Enabled) && !option.state.testFlag(QStyle::State_ReadOnly);
    paintBox(painter, option.rect, metrics::controlRadius, fill,
             theme().color(editable ? Color::Control : Color::Border));
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintFocusRing(painter, option.rect, metrics::controlRadius);
}

void paintComboBox(QPainter &painter, const QStyleOption &option)
{
    paintInputFrame(painter, option, theme().color(Color::Canvas));
    const int side = theme().px(metrics::iconSize);
    const QRect arrow(option.rect.right() - side - theme().px(8), option.rect.top(), side,
                      option.rect.height());
    paintIcon(painter, arrow, Icon::ChevronDown);
}

void paintCheckBox(QPainter &painter, const QStyleOption &option)
{
    paintIndicator(painter, option, metrics::inlineRadius);
    if (option.state.testFlag(QStyle::State_On))
        paintIcon(painter, shrunk(option.rect, theme().px(2)), Icon::Check, Color::OnAccentFill);
}

void paintRadioButton(QPainter &painter, const QStyleOption &option)
{
    paintIndicator(painter, option, metrics::iconSize);
    if (option.state.testFlag(QStyle::State_On))
        paintBox(painter, shrunk(option.rect, theme().px(5)), metrics::iconSize,
                 theme().color(Color::OnAccentFill));
}

QRect scrollBarRect(const QStyleOptionSlider &option, QStyle::SubControl part)
{
    const bool horizontal = option.orientation == Qt::Horizontal;
    const int length = horizontal ? option.rect.width() : option.rect.height();
    const qint64 whole = std::max<qint64>(1, qint64(option.maximum) - option.minimum + option.pageStep);
    const int thumb =
        std::min(length, std::max(theme().px(32), int(qint64(length) * option.pageStep / whole)));
    const int start = QStyle::sliderPositionFromValue(option.minimum, option.maximum, option.sliderPosition,
                                                      length - thumb, option.upsideDown);
    const auto span = [&](int from, int size) {
        return horizontal ? QRect(from, 0, size, option.rect.height())
                          : QRect(0, from, option.rect.width(), size);
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, length);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarSlider:
        return span(start, thumb);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + thumb, length - start - thumb);
    default:
        return {};
    }
}

void paintScrollBar(QPainter &painter, const QStyleOptionSlider &option)
{
    if (option.minimum == option.maximum)
        return;
    const bool active = option.state & (QStyle::State_MouseOver | QStyle::State_Sunken);
    paintBox(painter, shrunk(scrollBarRect(option, QStyle::SC_ScrollBarSlider), theme().px(2)),
             metrics::inlineRadius, active ? theme().color(Color::Control) : theme().buttonOutline());
}

void paintTab(QPainter &painter, const QStyleOptionTab &option)
{
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool lit = selected || option.state.testFlag(QStyle::State_MouseOver);
    const int width = paintText(painter, option.rect, withoutMnemonic(option.text), Type::InterfaceMedium,
                                lit ? Color::Text : Color::Muted, Qt::AlignHCenter);
    if (selected) {
        painter.fillRect(option.rect.center().x() - width / 2, option.rect.bottom() - 1, width, 2,
                         theme().color(Color::Accent));
    }
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        paintFocusRing(painter, option.rect, metrics::controlRadius);
}

void paintHeaderSection(QPainter &painter, const QStyleOption &option)
{
    painter.fillRect(option.rect, theme().color(Color::Canvas));
    painter.fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()),
                     theme().color(Color::Border));
}

} // namespace sightglass::parts
