#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::aisdk {

/// Its nativeHistory() has the `messages` that the next request begins with, and those that were `sent` last.
std::unique_ptr<Transformer> makeTransformer(Checker &checker);

} // namespace sightglass::aisdk
