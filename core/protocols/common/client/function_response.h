#pragma once

#include "core/clients/checked_answer.h"

namespace sightglass {

/// The `{id, name, response}` that answers an interrupt of core/protocols/common/asking_calls.h.
Json functionResponseOf(const CheckedAnswer &checked);

} // namespace sightglass
