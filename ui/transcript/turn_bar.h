#pragma once

#include "core/transcript/row.h"
#include "ui/transcript/turn_commands.h"

namespace sightglass {

class Scene;

/// The buttons under the last row of a turn. They lie in the gap before the next, so they move nothing.
struct TurnBar {
    struct Button {
        TurnCommand command;
        QRect rect;
        bool needsHover = false;
    };

    RowId row = 0;
    QRect hoverArea; ///< The bar and as much of its turn as is on screen.
    std::vector<Button> buttons;
    QString counter; ///< Such as "2 / 3"; empty if there is only one attempt.
    QRect counterRect;

    void paint(QPainter &painter, const PaintState &state) const;
};

/// Those on screen, in the coordinates of the viewport.
std::vector<TurnBar> turnBarsOf(Scene &scene);

} // namespace sightglass
