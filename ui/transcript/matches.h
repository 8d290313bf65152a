#pragma once

#include "core/transcript/row.h"

#include <QString>

namespace sightglass {

class Scene;

/// One place where a text occurs in a row.
struct RowMatch {
    RowId row = 0;
    int occurrence = 0; ///< Counted from 0, within the part.
    int hugeText = -1; ///< Which of the hugeTextsOf() the row it lies in; -1 is all the rest.
    size_t part = 0;
    bool operator==(const RowMatch &) const = default;
};

/// See TranscriptView::showMatch().
void selectMatch(Scene &scene, const RowMatch &place, const QString &text);

} // namespace sightglass
