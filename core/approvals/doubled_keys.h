#pragma once

#include "core/json/json.h"

// Programs disagree on which value of a doubled key counts, so a person must see them all.
namespace sightglass {

/// At any depth.
bool hasDoubledKey(const Json &value);
/// `arguments` themselves, or, if they have a doubled key, a string of JSON that has each of its values.
Json withEveryValue(const Json &arguments);

} // namespace sightglass
