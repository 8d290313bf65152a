#include "core/protocols/langgraph/custom_events.h"

#include "core/events/extension_events.h"

namespace sightglass::langgraph {
namespace {

void sendWhole(RunModel &run, const std::string &id, const Json &block)
{
    constexpr std::string_view key = "manual";
    if (LiveMessages::Open *open = run.messages().begin(std::string(key), {}, id))
        open->stream.finishBlock(0, block);
    run.messages().end(key, Closing::Finished);
    run.output().say(extension::Aside{id});
}

/// A graph must not be able to pause a run or mark a checkpoint by choosing a name.
std::string nameToPassOn(const std::string &name)
{
    if (name.empty())
        return "langgraph.custom";
    return name == "on_interrupt" || name.starts_with("sightglass.") ? "langgraph." + name : name;
}

} // namespace

void takeCustomEvent(RunModel &run, const std::string &name, const Json &payload)
{
    constexpr std::string_view vendorPrefix = "copilotkit_";
    const std::string_view action =
        std::string_view(name).substr(name.starts_with(vendorPrefix) ? vendorPrefix.size() : 0);
    if (action == "manually_emit_message" && payload["message_id"].isString())
        return sendWhole(run, payload["message_id"].string(),
                         Json::object({{"type", "text"}, {"text", payload["message"].toText()}}));
    if (action == "manually_emit_tool_call" && payload["id"].isString()) {
        Json call = payload;
        call.set("type", "tool_call");
        return sendWhole(run, payload["id"].string(), call);
    }
    if (action == "manually_emit_state" || action == "manually_emit_intermediate_state")
        run.snapshots().mergeState(payload);
    run.output().sendCustom(nameToPassOn(name), payload);
}

void takeWrittenValue(RunModel &run, const Json &value)
{
    if (!value["name"].isString())
        return takeCustomEvent(run, {}, value);
    Json rest = value;
    rest.take("name");
    takeCustomEvent(run, value["name"].string(),
                    rest.size() == 1 && rest["payload"].exists() ? rest["payload"] : rest);
}

} // namespace sightglass::langgraph
