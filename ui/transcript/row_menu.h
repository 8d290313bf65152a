#pragma once

#include "core/transcript/row.h"

class QPoint;
class QWidget;

namespace sightglass {

class Scene;
struct Hotspot;

/// Pops up the context menu for a row, which may be 0, and for what was under the pointer.
void showRowMenu(Scene &scene, RowId id, const Hotspot &hotspot, QWidget *parent, QPoint globalPosition);

} // namespace sightglass
