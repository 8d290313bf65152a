#pragma once

#include "core/json/json.h"

// Readers for AG-UI messages, which stay JSON because they go back to the agent as they came.
namespace sightglass {

/// The content itself if it is a string, or its text parts joined.
std::string textOf(const Json &content);

/// Whether two texts of arguments say the same: as JSON where they parse, and empty being {}.
bool sameArguments(std::string_view first, std::string_view second);

} // namespace sightglass
