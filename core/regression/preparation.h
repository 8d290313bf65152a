#pragma once

#include "core/regression/script.h"

namespace sightglass {

/// The script as it is sent over `connection`, whose settings are laid over the recorded ones. A recording
/// has only stand-ins for secrets, so each must be known to the connection, lie under one of its settings, or
/// be in an answer. The first of `secretAnswers` takes the place of each such answer, and is used up.
Result<Script> prepared(Script script, const Connection &connection, std::span<const Answer> &secretAnswers);

} // namespace sightglass
