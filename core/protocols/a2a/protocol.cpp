#include "core/protocols/protocol.h"

#include "core/clients/other_origin.h"
#include "core/protocols/a2a/a2a_transformer.h"
#include "core/protocols/a2a/client/a2a_client.h"
#include "core/protocols/a2a/client/discovery.h"
#include "core/protocols/a2a/vocabulary.h"
#include "core/protocols/a2a/wire.h"

namespace sightglass::a2a {
namespace {

std::optional<RunSetup> setupIn(const Entry::Request &request, const Json &body)
{
    if (requestIn(request, body).operation != Operation::Send)
        return std::nullopt;
    RunSetup setup;
    extraInputSetting.setIn(setup.settings, (body["jsonrpc"].exists() ? body["params"] : body)["metadata"]);
    return setup;
}

} // namespace

std::vector<Protocol> describe()
{
    return {{
        .id = "a2a",
        .title = "A2A",
        .capabilities = Capability::Attempts,
        .settings = {&extraInputSetting, &headersToSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .matchThread = matchThread,
        .setupIn = setupIn,
        .threadNamesIn = threadNamesIn,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<A2aClient>,
        .discovery = &serverDiscovery,
    }};
}

} // namespace sightglass::a2a
