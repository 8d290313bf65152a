#include "ui/widgets/labels.h"

#include "ui/theme/wording.h"

#include <QEvent>
#include <QPainter>

namespace sightglass {

Label::Label(Type type, Color color, const QString &text, Overflow overflow)
    : m_type(type)
    , m_color(color)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(overflow == Overflow::Wrap);
    setText(text);
    followTheme(this, [this] { applyTheme(); });
}

void Label::setColor(Color color)
{
    if (std::exchange(m_color, color) != color)
        applyTheme();
}

void Label::showText(const QString &text)
{
    constexpr int longest = 2000;
    setText(text.size() > longest ? text.left(longest) + QChar(0x2026) : text);
    // Showing a widget that has no parent yet would open it as a window.
    if (parentWidget() || text.isEmpty())
        setVisible(!text.isEmpty());
}

QSize Label::sizeHint() const
{
    return wordWrap() ? QLabel::sizeHint() : QSize(textWidth(text(), m_type), theme().lineHeight(m_type));
}

QSize Label::minimumSizeHint() const
{
    return {0, theme().lineHeight(m_type)};
}

bool Label::event(QEvent *event)
{
    if (event->type() == QEvent::ToolTip && !wordWrap())
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent *event)
{
    if (wordWrap()) {
        QLabel::paintEvent(event);
        return;
    }
    QPainter painter(this);
    paintText(painter, rect(), text(), m_type, m_color, alignment() & Qt::AlignHorizontal_Mask);
}

void Label::applyTheme()
{
    setFont(theme().font(m_type));
    QPalette colors;
    colors.setColor(QPalette::WindowText, theme().color(m_color));
    colors.setColor(QPalette::Text, theme().color(m_color));
    setPalette(colors);
}

PillLabel::PillLabel()
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    hide();
}

void PillLabel::setPill(const Pill &pill)
{
    if (std::exchange(m_pill, pill) == pill)
        return;
    setText(pill.text);
    setVisible(!pill.text.isEmpty());
    updateGeometry();
    update();
}

void PillLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintPill(painter, rect(), m_pill);
}

IconLabel::IconLabel(QIcon icon, int side)
    : m_icon(std::move(icon))
{
    followTheme(this, [this, side] { setFixedSize(theme().px(side), theme().px(side)); });
}

void IconLabel::setIcon(const QIcon &icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace sightglass
