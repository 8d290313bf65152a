#pragma once

class QKeyEvent;

namespace sightglass {

class Scene;

/// Does what the key means in a transcript. Returns false if it means nothing.
bool handleKey(Scene &scene, const QKeyEvent &event);

} // namespace sightglass
