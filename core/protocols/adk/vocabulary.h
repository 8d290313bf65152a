#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::adk {

extern const Vocabulary vocabulary;

} // namespace sightglass::adk
