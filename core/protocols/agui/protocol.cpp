#include "core/protocols/protocol.h"

#include "core/clients/settings.h"
#include "core/protocols/agui/agui_transformer.h"
#include "core/protocols/agui/client/agui_client.h"
#include "core/protocols/agui/client/copilotkit_routes.h"

namespace sightglass::agui {

std::vector<Protocol> describe()
{
    return {{
        .id = "ag-ui",
        .title = "AG-UI",
        .capabilities = Capability::Attempts,
        .settings = {&extraInputSetting, &toolsSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .matchThread = matchThread,
        .weighHeaders = weighHeaders,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AguiClient>,
    }};
}

} // namespace sightglass::agui

namespace sightglass::copilotkit {

std::vector<Protocol> describe()
{
    Protocol runtime = agui::describe().front();
    runtime.capabilities |= Capability::Agents;
    runtime.discovery = &serverDiscovery;
    return {runtime.variant(multiRouteId, "CopilotKit"),
            runtime.variant(singleRouteId, "CopilotKit (single route)")};
}

} // namespace sightglass::copilotkit
