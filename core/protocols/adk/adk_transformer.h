#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::adk {

std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

/// How the last run of a stored session has ended: a RunFinished, a RunError or a RunAborted.
Event endingOf(const Json &session);

} // namespace sightglass::adk
