#include "core/protocols/protocol.h"

#include "core/protocols/langgraph/client/discovery.h"
#include "core/protocols/langgraph/client/langgraph_client.h"
#include "core/protocols/langgraph/client/settings.h"
#include "core/protocols/langgraph/langgraph_transformer.h"
#include "core/protocols/langgraph/model_calls.h"
#include "core/protocols/langgraph/route.h"
#include "core/protocols/langgraph/saved_thread.h"
#include "core/protocols/langgraph/vocabulary.h"

namespace sightglass::langgraph {
namespace {

std::optional<RunSetup> setupIn(const Entry::Request &request, const Json &body)
{
    const bool isCommand = body["method"].is("run.start");
    if (!isCommand && routeOf(request).kind != Route::Kind::RunStream)
        return std::nullopt;
    const Json &run = isCommand ? body["params"] : body;
    Json input = run["input"].isObject() ? run["input"] : Json::object();
    input.take("messages");
    Json tools;
    // A graph's own input may have something else under that name.
    if (input["tools"].at(0)["function"].isObject()) {
        for (const Json declared = input.take("tools"); const Json &tool : declared.items())
            tools.append(tool["function"]);
    }
    Json configurable = run["config"]["configurable"];
    for (const std::string_view name : {"thread_id", "checkpoint_id", "checkpoint_ns"})
        configurable.take(name);
    RunSetup setup{.agent = run["assistant_id"].string(),
                   .unsupported = run["context"].size() > 0 ? "context" : ""};
    extraInputSetting.setIn(setup.settings, input);
    toolsSetting.setIn(setup.settings, tools);
    configurableSetting.setIn(setup.settings, configurable);
    // A step stops before "*".
    const auto nodesOf = [&](std::string_view side) { return run[side].isArray() ? run[side] : Json(); };
    if (const Json stops =
            Json::object({{"before", nodesOf("interrupt_before")}, {"after", nodesOf("interrupt_after")}});
        stops.size() > 0)
        breakpointsSetting.setIn(setup.settings, stops);
    return setup;
}

} // namespace

std::vector<Protocol> describe()
{
    const Protocol protocol = {
        .id = "langgraph",
        .title = "LangGraph",
        .capabilities =
            Capability::Agents | Capability::ServerThreads | Capability::Attempts | Capability::Breakpoints,
        .settings = {&configurableSetting, &extraInputSetting, &toolsSetting, &breakpointsSetting},
        .makeTransformer = makeTransformer,
        .vocabulary = vocabulary,
        .conversationsIn = SavedFile::threadsIn,
        .modelCallInRaw = modelCallOfCallback,
        .matchThread = matchThread,
        .setupIn = setupIn,
        .weighFrame = weighFrame,
        .makeClient = makeClientOf<LangGraphClient>,
        .discovery = &serverDiscovery,
    };
    return {protocol, protocol.variant("langgraph-v3", "LangGraph (v3 thread stream)"),
            protocol.variant("langgraph-runs", "LangGraph (run stream)")};
}

} // namespace sightglass::langgraph
