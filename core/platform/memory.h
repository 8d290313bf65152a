#pragma once

namespace sightglass {

/// glibc keeps what a worker has freed for that worker. This gives it back to the system.
void returnFreeMemory();
/// The same in the background, for the GUI thread.
void returnFreeMemorySoon();

/// For a short job on this thread that fills memory quickly. Taking that from the system in small pages can
/// be a third of the job.
void preferLargePages();

} // namespace sightglass
