#pragma once

#include "core/approvals/json_schema.h"

#include <functional>

// JSON Schema has two ways to say that a value is not to be shown: `"format": "password"` and `writeOnly`.
namespace sightglass {

/// Takes a flattened schema.
bool declaresSecret(const JsonSchema &schema);

/// Is given a text or a number, and the name of the member that holds it.
using SecretReplacer = std::function<Json(const std::string &name, const Json &secret)>;
/// `value` with what `replace` gives in place of each secret. Of several alternatives, one that says so is
/// enough.
Json replaceDeclaredSecrets(const Json &value, const JsonSchema &schema, const SecretReplacer &replace);

} // namespace sightglass
