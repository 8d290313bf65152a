#pragma once

#include "ui/markdown/block_layout.h"
#include "ui/theme/icons.h"

namespace sightglass {

/// A line after an icon: the title of an alert, or the summary of a fold.
class TitleLayout : public BlockLayout
{
public:
    static constexpr int indent = 22;

    /// `action` is what a click on it does.
    TitleLayout(TextLook look, Icon icon, Color iconColor, Hotspot::Action action = Hotspot::Action::Select);

    Hotspot hotspotAt(QPoint point) override;

private:
    QMargins margins() const override { return {px(indent), 0, 0, 0}; }
    TextLook lookOf(int text) const override;
    void paintFrame(QPainter &painter, const PaintState &state) override;

    Icon m_icon;
    Color m_iconColor;
    Hotspot::Action m_action;
};

} // namespace sightglass
