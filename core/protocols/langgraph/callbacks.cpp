#include "core/protocols/langgraph/callbacks.h"

#include "core/protocols/langgraph/custom_events.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

bool hasTagStartingWith(const Json &event, std::string_view start)
{
    return std::ranges::any_of(event["tags"].items(),
                               [start](const Json &tag) { return tag.string().starts_with(start); });
}

/// A node returns its update, a Command that holds one, or a list of such.
Json updatesIn(const Json &output)
{
    Json updates = Json::array();
    for (const Json &each : oneOrMany(output))
        updates.append(each["goto"].exists() || each["lg_name"].exists() ? each["update"] : each);
    return updates;
}

} // namespace

void Callbacks::take(const Json &event)
{
    const std::string &kind = event["event"].string();
    const Json &data = event["data"];
    if (kind.starts_with("on_chat_model_"))
        takeModelEvent(event);
    else if (kind == "on_chain_start" || kind == "on_chain_end")
        takeChainEvent(event);
    else if (kind == "on_tool_end")
        m_run.messages().addResult(data["output"]["tool_call_id"].string(), data["output"]);
    else if (kind == "on_custom_event")
        takeCustomEvent(m_run, event["name"].string(), data);
    else if (!kind.starts_with("on_"))
        reportUnused(m_run.output(), "An \"events\" frame that names no callback");
}

void Callbacks::takeModelEvent(const Json &event)
{
    ModelCalls &calls = m_run.messages().modelCalls();
    const bool isShown =
        !hasTagStartingWith(event, "nostream") && !hasTagStartingWith(event, "langsmith:nostream");
    const bool isEnd = event["event"].is("on_chat_model_end");
    if (event["event"].is("on_chat_model_start") || (isEnd && !isShown)) {
        m_run.noteActivity(event["metadata"]["langgraph_checkpoint_ns"].string());
        return calls.takeCallback(event, isShown);
    }
    if (!isShown)
        return;
    // A chunk's id changes within one call here, so the call's own id holds them together.
    const std::string key = "call/" + event["run_id"].string();
    const bool isFirst = m_modelCalls.insert(key).second;
    // The end has the whole message, which is news only from a model that does not stream.
    const Json &piece = event["data"][isEnd ? "output" : "chunk"];
    calls.expect(event["run_id"].string());
    if (piece.isObject() && (isFirst || (!isEnd && m_run.messages().find(key))))
        m_chunks.takeDelta(key, piece, event["metadata"]);
    calls.expect({});
    if (isEnd) {
        calls.takeCallback(event, true);
        m_run.messages().end(key, Closing::Finished);
    }
}

void Callbacks::takeChainEvent(const Json &event)
{
    const bool isEnd = event["event"].is("on_chain_end");
    const Json &output = event["data"]["output"];
    const std::string &path = event["metadata"]["langgraph_checkpoint_ns"].string();
    if (path.empty()) {
        if (m_graphCall.empty())
            m_graphCall = event["run_id"].string();
        if (!isEnd || !event["run_id"].is(m_graphCall))
            return;
        m_hasGraphReturned = true;
        if (output.isObject())
            m_run.takeValues({}, output, RunModel::Mode::Events);
    } else if (hasTagStartingWith(event, "graph:step:")) { // The other chains lie inside a node.
        const size_t bar = path.rfind('|');
        const Json task = Json::object({{"name", event["name"]},
                                        {"id", path.substr(path.rfind(':') + 1)},
                                        {"result", isEnd ? updatesIn(output) : Json()}});
        m_run.takeTask(bar == std::string::npos ? "" : path.substr(0, bar), task, RunModel::Mode::Events);
    }
}

} // namespace sightglass::langgraph
