#include "ui/transcript/jump_button.h"

#include "ui/markdown/interaction.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace sightglass {

JumpButton::JumpButton(QWidget *parent)
    : QAbstractButton(parent)
{
    setText(tr("Jump to latest"));
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    hide();
}

void JumpButton::floatOver(const QRect &column)
{
    const QSize size(textWidth(text(), Type::InterfaceMedium) + px(46), px(metrics::controlHeight));
    setGeometry(
        {QPoint(column.center().x() - size.width() / 2, column.bottom() - size.height() - px(10)), size});
}

void JumpButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), metrics::controlHeight,
             theme().color(underMouse() ? Color::Hover : Color::Raised), theme().buttonOutline());
    paintIcon(painter, QRect(px(12), 0, px(14), height()), Icon::ArrowDown);
    paintText(painter, rect().adjusted(px(32), 0, 0, 0), text(), Type::InterfaceMedium, Color::Text);
}

} // namespace sightglass
