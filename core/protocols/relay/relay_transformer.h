#pragma once

#include "core/transformers/transformer.h"

namespace sightglass {

/// Its bookmark is the last numbered frame.
extern const Protocol relayProtocol;

namespace relay {
/// The code of the GaveUp by which a client says that the broker's numbering has begun again.
inline constexpr std::string_view restartCode = "broker-restarted";
} // namespace relay

} // namespace sightglass
