#pragma once

namespace sightglass {

/// glibc keeps what a worker has freed for that worker. This gives it back to the system, in the background.
void returnFreeMemorySoon();

} // namespace sightglass
