#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::acp {

/// Reads the links of an agent's program, or a log of its JSON-RPC lines.
std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

extern const Vocabulary vocabulary;

} // namespace sightglass::acp
