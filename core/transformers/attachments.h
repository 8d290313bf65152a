#pragma once

#include "core/events/extension_events.h"

namespace sightglass {

/// The part of an AG-UI message that holds the file, or points to it.
Json attachmentOf(const extension::Media &media);

} // namespace sightglass
