#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::aisdk {

extern const Vocabulary vocabulary;

} // namespace sightglass::aisdk
