#pragma once

#include "core/json/json.h"

namespace sightglass::a2ui {

/// Takes named arguments that are already worked out.
using Function = Json (*)(const Json &arguments);

/// Those of the catalog that need nothing but their arguments; null for any other name.
Function functionNamed(std::string_view name);

/// As JavaScript has it, except that a validator's result counts as its `valid`.
bool isTruthy(const Json &value);
/// A number, or text that is one.
std::optional<double> numberIn(const Json &value);

} // namespace sightglass::a2ui
