#pragma once

#include "core/events/extension_words.h"

#include <string>

namespace sightglass {

/// How Sightglass stands with a source that it stays attached to.
struct LinkStatus {
    using State = LinkState;

    State state = State::None;
    std::string reason; ///< Why it was lost, or what is amiss although it is live.
    bool operator==(const LinkStatus &) const = default;
};

} // namespace sightglass
