#include "app/cli/completion.h"

#include "core/json/text.h"
#include "core/protocols/discovery.h"
#include "core/protocols/registry.h"

#include <QEventLoop>

namespace sightglass {
namespace {

template <typename T>
Result<T> askNow(void (*ask)(const Connection &, QObject *, const std::function<void(Result<T>)> &),
                 const Connection &connection)
{
    Result<T> found = Error();
    QEventLoop loop;
    ask(connection, &loop, [&](const Result<T> &result) {
        found = result;
        loop.quit();
    });
    loop.exec();
    return found;
}

} // namespace

Result<Connection> completed(Connection connection)
{
    const auto lacksAgent = [&] {
        return hasCapability(connection, Capability::Agents) && connection.agent.isEmpty();
    };
    if (connection.command && connection.protocol.isEmpty())
        connection.protocol = commandProtocol();
    if (connection.command || (!connection.protocol.isEmpty() && !lacksAgent()))
        return connection;
    const Result<Discovery> answer = askNow(discover, connection);
    if (!answer && connection.url.isLocalFile())
        return answer.error();
    // If nothing answers, the run itself is refused, and says why in the result.
    const Discovery found = answer ? *answer : Discovery::guess();
    if (connection.protocol.isEmpty()) {
        connection.protocol = found.protocol;
        connection.isProtocolGuessed = found.isGuess;
    }
    if (!lacksAgent())
        return connection;
    connection.agent = found.agents.size() == 1 ? found.agents.first().id : found.defaultAgent;
    if (!lacksAgent())
        return connection;
    QStringList ids;
    for (const AgentInfo &agent : found.agents)
        ids.append(agent.id);
    const std::string known = found.refusal ? " " + found.refusal->message
                            : ids.isEmpty() ? ""
                                            : " It has " + ids.join(", ").toStdString() + ".";
    return Error{"This server needs --agent NAME." + known};
}

Result<> checkBreakpoints(const Connection &connection)
{
    Result<Breakpoints> breakpoints = Breakpoints::fromJson(breakpointsSetting.valueIn(connection.settings));
    if (!breakpoints || breakpoints->isEmpty())
        return breakpoints ? Result<>() : breakpoints.error();
    if (!hasCapability(connection, Capability::Breakpoints))
        return Error{connection.isProtocolGuessed
                         ? "No server that has breakpoints answers at this URL."
                         : "The protocol " + connection.protocol.toStdString() + " has no breakpoints."};
    const Result<AgentGraph> graph = askNow(describeGraph, connection);
    if (!graph)
        return Error{"Breakpoints need the agent's graph. " + graph.error().message};
    Breakpoints::Nodes unknown = breakpoints->before;
    unknown.merge(breakpoints->after);
    std::string known;
    for (const AgentGraph::Node &node : graph->nodes) {
        if (node.isTerminal)
            continue;
        unknown.erase(node.name);
        known += (known.empty() ? "" : ", ") + node.name;
    }
    if (!unknown.empty())
        return Error{"The graph has no node " + inQuotes(*unknown.begin()) + ". It has " + known + '.'};
    return {};
}

} // namespace sightglass
