#pragma once

#include "core/json/json.h"

class QString;

namespace sightglass::acp {

/// The content blocks of an AG-UI message, with a link to each file of `folder` that it mentions. Fails for
/// an attachment that `agent`, the result of `initialize`, does not take.
Result<Json> promptOf(const Json &message, const QString &folder, const Json &agent);

} // namespace sightglass::acp
