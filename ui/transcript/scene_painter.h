#pragma once

#include "ui/markdown/interaction.h"

#include <QRegion>

namespace sightglass {

class Scene;

enum class FocusRing { Hidden, Shown };

/// `state` is in the coordinates of the viewport.
void paintScene(QPainter &painter, Scene &scene, const PaintState &state, FocusRing focusRing);

/// The spinners and dots that the last layout put on screen.
QRegion animatedRegion(Scene &scene);

} // namespace sightglass
