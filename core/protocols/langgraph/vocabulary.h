#pragma once

#include "core/events/vocabulary.h"

namespace sightglass::langgraph {

extern const Vocabulary vocabulary;

} // namespace sightglass::langgraph
