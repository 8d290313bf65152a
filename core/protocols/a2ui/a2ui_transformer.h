#pragma once

#include "core/transformers/transformer.h"

namespace sightglass {

/// A saved file of bare A2UI envelopes, which is read as one run that shows their surfaces.
extern const Protocol a2uiProtocol;

} // namespace sightglass
