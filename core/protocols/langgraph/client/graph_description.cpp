#include "core/protocols/langgraph/client/graph_description.h"

#include "core/clients/routes.h"
#include "core/format_message.h"
#include "core/json/string_map.h"

namespace sightglass::langgraph {

HttpRequest graphRequest(const Connection &connection)
{
    return requestFor(connection.url, {"assistants", connection.agent.toStdString(), "graph"});
}

Result<AgentGraph> graphIn(const Reply &reply)
{
    if (!reply.isOk())
        return Error{reply.failure().message};
    const Json description = reply.json();
    if (!description["nodes"].isArray())
        return Error{formatMessage(QObject::tr("The server answered with something other than a graph."))};
    AgentGraph graph;
    StringMap<size_t> positions;
    for (const Json &node : description["nodes"].items()) {
        const std::string name = node["id"].toText();
        if (positions.try_emplace(name, graph.nodes.size()).second)
            graph.nodes.push_back({name, name == "__start__" || name == "__end__"});
        // "before", "after" or both.
        const std::string &stops = node["metadata"]["__interrupt"].string();
        if (stops.starts_with("before"))
            graph.breakpoints.before.insert(name);
        if (stops.ends_with("after"))
            graph.breakpoints.after.insert(name);
    }
    for (const Json &edge : description["edges"].items()) {
        const size_t *from = lookUp(positions, edge["source"].toText());
        const size_t *to = lookUp(positions, edge["target"].toText());
        if (from && to)
            graph.edges.push_back({*from, *to, edge["conditional"].isTrue()});
    }
    return graph;
}

} // namespace sightglass::langgraph
