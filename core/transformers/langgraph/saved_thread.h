#pragma once

#include "core/transformers/langgraph/run_model.h"

namespace sightglass::langgraph {

/// Begins a journal with a thread that the server already has. Each turn becomes a run, so that any of
/// them can be edited or regenerated. `newestRun` is the server's record of the last, if that was read.
void replaySavedThread(RunModel &run, const std::string &threadId, const Json &state, const Json &newestRun);

} // namespace sightglass::langgraph
