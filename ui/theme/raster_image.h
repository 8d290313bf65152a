#pragma once

#include "core/result.h"

#include <QImage>

namespace sightglass {

/// Decodes a picture that an agent has sent, scaled down to fit `room`. One that would take too much memory
/// is refused by its header alone. SVG is left out because it can name local files.
Result<QImage> readRasterImage(QByteArray bytes, QSize room);

} // namespace sightglass
