#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::relay {

/// Its bookmark is the last numbered frame.
std::unique_ptr<Transformer> makeTransformer(Checker &checker);
Evidence weighFrame(std::string_view name, const Json &frame);

/// The code of the GaveUp by which a client says that the broker's numbering has begun again.
inline constexpr std::string_view restartCode = "broker-restarted";

} // namespace sightglass::relay
