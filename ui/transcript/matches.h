#pragma once

#include "core/transcript/row.h"

#include <QString>

namespace sightglass {

class Scene;

/// See TranscriptView::showMatch().
void selectMatch(Scene &scene, RowId id, const QString &text, int occurrence);

} // namespace sightglass
