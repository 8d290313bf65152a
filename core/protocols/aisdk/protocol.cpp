#include "core/protocols/protocol.h"

#include "core/clients/settings.h"
#include "core/protocols/aisdk/aisdk_transformer.h"
#include "core/protocols/aisdk/client/aisdk_client.h"
#include "core/protocols/aisdk/client/discovery.h"
#include "core/protocols/aisdk/recognition.h"
#include "core/protocols/aisdk/vocabulary.h"

namespace sightglass::aisdk {
namespace {

std::optional<RunSetup> setupIn(const Entry::Request &request, const Json &body)
{
    if (!matchThread(request, body))
        return std::nullopt;
    Json own = body;
    for (const std::string_view name : {"id", "messages", "message", "trigger", "messageId"})
        own.take(name);
    RunSetup setup;
    extraInputSetting.setIn(setup.settings, own);
    return setup;
}

} // namespace

std::vector<Protocol> describe()
{
    return {{
        .id = "ai-sdk",
        .title = "Vercel AI SDK",
        .capabilities = Capability::Attempts,
        .settings = {&extraInputSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .matchThread = matchThread,
        .setupIn = setupIn,
        .weighHeaders = weighHeaders,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<AiSdkClient>,
        .discovery = &serverDiscovery,
    }};
}

} // namespace sightglass::aisdk
