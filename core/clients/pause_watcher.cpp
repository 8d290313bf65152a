#include "core/clients/pause_watcher.h"

#include "core/clients/catalogue.h"

namespace sightglass {

std::unique_ptr<PauseWatcher> createPauseWatcher(const Connection &connection, WatchPace pace)
{
    const auto make = catalogueOf(connection).makePauseWatcher;
    return make ? make(connection, pace) : nullptr;
}

} // namespace sightglass
