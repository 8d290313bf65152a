#include "core/clients/pause_watcher.h"

#include "core/clients/langgraph/thread_poller.h"

namespace sightglass {

std::unique_ptr<PauseWatcher> createPauseWatcher(const Connection &connection, WatchPace pace)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    return protocol && protocol->hasThreads ? std::make_unique<langgraph::ThreadPoller>(connection, pace)
                                            : nullptr;
}

} // namespace sightglass
