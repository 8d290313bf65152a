#pragma once

class QWidget;

namespace sightglass {

class Scene;

/// Presents `view` to screen readers as a list of its rows. `scene` must be a child of `view`.
void makeAccessible(QWidget &view, Scene &scene);

} // namespace sightglass
