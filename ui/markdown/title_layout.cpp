#include "ui/markdown/title_layout.h"

namespace sightglass {

TitleLayout::TitleLayout(TextLook look, Icon icon, Color iconColor, Hotspot::Action action)
    : BlockLayout(std::move(look))
    , m_icon(icon)
    , m_iconColor(iconColor)
    , m_action(action)
{
}

Hotspot TitleLayout::hotspotAt(QPoint point)
{
    const Hotspot hotspot = BlockLayout::hotspotAt(point);
    const bool isInside = QRect(0, 0, width(), height()).contains(point);
    return isInside && hotspot.action != Hotspot::Action::OpenLink ? Hotspot{m_action} : hotspot;
}

TextLook TitleLayout::lookOf(int text) const
{
    TextLook look = BlockLayout::lookOf(text);
    look.font.setWeight(QFont::DemiBold);
    look.alignment |= Qt::AlignAbsolute;
    return look;
}

void TitleLayout::paintFrame(QPainter &painter, const PaintState &)
{
    paintIcon(painter, QRect(0, 0, px(metrics::iconSize), lookOf(0).lineHeight), m_icon, m_iconColor);
}

} // namespace sightglass
