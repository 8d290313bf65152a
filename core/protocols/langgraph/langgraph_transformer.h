#pragma once

#include "core/transformers/transformer.h"

namespace sightglass {

extern const Protocol langGraphProtocol;

} // namespace sightglass
