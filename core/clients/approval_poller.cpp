#include "core/clients/approval_poller.h"

#include "core/clients/server_discovery.h"

namespace sightglass {

std::unique_ptr<ApprovalPoller> createApprovalPoller(const Connection &connection, WatchPace pace)
{
    const auto make = discoveryOf(connection).makeApprovalPoller;
    return make ? make(connection, pace) : nullptr;
}

} // namespace sightglass
