#pragma once

#include "core/clients/catalogue.h"

namespace sightglass::langgraph {

/// What a LangGraph server tells of itself.
extern const Catalogue catalogue;

} // namespace sightglass::langgraph
