#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::langgraph {

std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

} // namespace sightglass::langgraph
