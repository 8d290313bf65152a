#pragma once

#include "core/clients/catalogue.h"

namespace sightglass::adk {

/// What an ADK server tells of itself: its apps, and a user's sessions with one of them.
extern const Catalogue catalogue;

} // namespace sightglass::adk
