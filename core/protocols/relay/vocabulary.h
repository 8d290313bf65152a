#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::relay {

extern const Vocabulary vocabulary;

} // namespace sightglass::relay
