#pragma once

#include "core/surfaces/envelope.h"

namespace sightglass::a2ui {

/// A binding that also has a literal asks for that to be written first, which is added to `writes`.
Json componentFromVersion08(const Json &component, std::vector<Operation::Write> &writes);
/// Reads a list of `{key, valueString | valueNumber | valueBoolean | valueMap}`.
Json dataFromVersion08(const Json &contents);

} // namespace sightglass::a2ui
