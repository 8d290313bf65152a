#include "core/protocols/protocol.h"

#include "core/protocols/adk/adk_transformer.h"
#include "core/protocols/adk/client/adk_client.h"
#include "core/protocols/adk/client/discovery.h"
#include "core/protocols/adk/client/settings.h"
#include "core/protocols/adk/saved_files.h"
#include "core/protocols/adk/vocabulary.h"
#include "core/protocols/adk/wire.h"

namespace sightglass::adk {
namespace {

std::optional<RunSetup> setupIn(const Entry::Request &request, const Json &body)
{
    const Json run = inCamelCase(body);
    if (routeOf(request) != Route::Run || !run["appName"].isString())
        return std::nullopt;
    RunSetup setup{run["appName"].string()};
    userSetting.setIn(setup.settings, run["userId"]);
    extraInputSetting.setIn(setup.settings, run["stateDelta"]);
    return setup;
}

} // namespace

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
        .setupIn = setupIn,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AdkClient>,
        .discovery = &serverDiscovery,
    }};
}

} // namespace sightglass::adk
