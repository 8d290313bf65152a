#include "core/protocols/protocol.h"

#include "core/clients/settings.h"
#include "core/protocols/relay/client/relay_client.h"
#include "core/protocols/relay/relay_transformer.h"
#include "core/protocols/relay/vocabulary.h"

namespace sightglass::relay {

std::vector<Protocol> describe()
{
    return {{
        .id = "relay",
        .title = "Agent Relay",
        .capabilities = Capability::LastingLink | Capability::UnaskedRuns,
        .settings = {&extraInputSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<RelayClient>,
        .discovery = &serverDiscovery,
    }};
}

} // namespace sightglass::relay
