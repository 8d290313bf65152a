#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::a2a {

std::unique_ptr<Transformer> makeTransformer(Checker &checker);

} // namespace sightglass::a2a
