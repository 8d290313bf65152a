#pragma once

#include "core/surfaces/envelope.h"

namespace sightglass::a2ui {

/// Flat, but with the names that it had. A binding that also has a literal asks for that to be written first,
/// which is added to `writes`.
Json componentFromVersion08(const Json &component, std::vector<Operation::Write> &writes);
/// Reads a list of `{key, valueString | valueNumber | valueBoolean | valueMap}`. `flaw` is as an Operation's.
Json dataFromVersion08(const Json &contents, std::string &flaw);
/// Dots and `[n]` are steps too, as in the reference renderer: `/a.b[0]` is `/a/b/0`.
std::string pathFromVersion08(std::string_view path);

} // namespace sightglass::a2ui
