#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::a2a {

extern const Vocabulary vocabulary;

} // namespace sightglass::a2a
