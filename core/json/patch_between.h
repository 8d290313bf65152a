#pragma once

#include "core/json/json.h"

namespace sightglass {

/// A JSON Patch that turns `before` into `after`, and names nothing that they share.
Json patchBetween(const Json &before, const Json &after);

} // namespace sightglass
