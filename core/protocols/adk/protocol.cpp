#include "core/protocols/protocol.h"

#include "core/protocols/adk/adk_transformer.h"
#include "core/protocols/adk/client/adk_client.h"
#include "core/protocols/adk/client/discovery.h"
#include "core/protocols/adk/client/settings.h"
#include "core/protocols/adk/saved_files.h"
#include "core/protocols/adk/vocabulary.h"
#include "core/protocols/adk/wire.h"

namespace sightglass::adk {

std::vector<Protocol> describe()
{
    return {{
        .id = "adk",
        .title = "Google ADK",
        .capabilities = Capability::Agents | Capability::ServerThreads | Capability::Attempts,
        .settings = {&userSetting, &extraInputSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .conversationsIn = conversationsIn,
        .matchThread = matchThread,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AdkClient>,
        .discovery = &serverDiscovery,
    }};
}

} // namespace sightglass::adk
