#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::a2ui {

/// Reads a saved file of bare envelopes as one run that shows their surfaces.
std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

} // namespace sightglass::a2ui
