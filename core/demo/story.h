#pragma once

#include "core/demo/script.h"

namespace sightglass {

/// The demo's run for a RunAgentInput. All it knows of the thread is what that input carries.
std::vector<Beat> demoRun(const Json &input);

/// Whether the run is an AskingRun instead.
bool asksForQuestion(const Json &input);

} // namespace sightglass
