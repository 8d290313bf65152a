#pragma once

#include "core/json/json.h"

namespace sightglass::adk {

/// The AG-UI interrupt for a `functionCall` that is a question. Its `metadata.adk` has the `name` that the
/// answer must bear, and under `raw` what the agent offers besides its words.
Json interruptFor(const Json &call);
/// For a long-running call that has no result.
Json interruptForResult(const std::string &callId);
/// The call that a request for confirmation is about.
Json gatedCallOf(const Json &call);

} // namespace sightglass::adk
