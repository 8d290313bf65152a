#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::mngr {

extern const Vocabulary vocabulary;

} // namespace sightglass::mngr
