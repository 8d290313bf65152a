#pragma once

#include "core/json/json.h"

namespace sightglass::a2ui {

/// Cuts the text of `formatString` into literal strings and the bindings and calls of its `${...}`.
/// An expression that cannot be read stays as it was typed, with all that follows it.
std::vector<Json> interpolationParts(std::string_view text);

} // namespace sightglass::a2ui
