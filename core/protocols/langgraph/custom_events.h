#pragma once

#include "core/protocols/langgraph/run_model.h"

namespace sightglass::langgraph {

/// Takes an event that a graph has written itself. A few names stand for a message, a call or state.
void takeCustomEvent(RunModel &run, const std::string &name, const Json &payload);

/// Takes whatever was given to `config.writer`: `{name, payload}`, a name among other members, or anything.
void takeWrittenValue(RunModel &run, const Json &value);

} // namespace sightglass::langgraph
