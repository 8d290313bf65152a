#include "core/protocols/protocol.h"

#include "core/clients/settings.h"
#include "core/protocols/agui/agui_transformer.h"
#include "core/protocols/agui/client/agui_client.h"
#include "core/protocols/agui/client/copilotkit_routes.h"
#include "core/protocols/agui/copilotkit.h"
#include "core/transformers/observed_stream.h"

namespace sightglass::agui {
namespace {

std::optional<RunSetup> setupIn(const Entry::Request &request, const Json &body)
{
    const Json input = copilotkit::runInputIn(body);
    if (!input["messages"].isArray())
        return std::nullopt;
    RunSetup setup{body["params"]["agentId"].string()};
    const std::vector<std::string> path = HeardLink{{request.method, request.url}}.segments();
    if (path.size() >= 3 && path.end()[-3] == "agent" && path.back() == "run")
        setup.agent = path.end()[-2];
    Json properties = input[input["forwardedProps"].exists() ? "forwardedProps" : "forwarded_props"];
    // These two carry what the user did.
    properties.take("a2uiAction");
    properties.take("command");
    extraInputSetting.setIn(setup.settings, properties);
    toolsSetting.setIn(setup.settings, input["tools"]);
    return setup;
}

} // namespace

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
        .setupIn = setupIn,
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
