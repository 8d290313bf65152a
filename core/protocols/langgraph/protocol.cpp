#include "core/protocols/protocol.h"

#include "core/protocols/langgraph/client/discovery.h"
#include "core/protocols/langgraph/client/langgraph_client.h"
#include "core/protocols/langgraph/client/settings.h"
#include "core/protocols/langgraph/langgraph_transformer.h"
#include "core/protocols/langgraph/route.h"
#include "core/protocols/langgraph/saved_thread.h"
#include "core/protocols/langgraph/vocabulary.h"

namespace sightglass::langgraph {

std::vector<Protocol> describe()
{
    const Protocol protocol = {
        .id = "langgraph",
        .title = "LangGraph",
        .capabilities = Capability::Agents | Capability::ServerThreads | Capability::Attempts,
        .settings = {&configurableSetting, &extraInputSetting, &toolsSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .conversationsIn = SavedFile::threadsIn,
        .matchThread = matchThread,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<LangGraphClient>,
        .discovery = &serverDiscovery,
    };
    return {protocol, protocol.variant("langgraph-v3", "LangGraph (v3 thread stream)"),
            protocol.variant("langgraph-runs", "LangGraph (run stream)")};
}

} // namespace sightglass::langgraph
