#include "app/cli/completion.h"

#include "core/protocols/discovery.h"
#include "core/protocols/registry.h"

#include <QEventLoop>

namespace sightglass {
namespace {

Result<Discovery> discoverNow(const Connection &connection)
{
    Result<Discovery> found = Error();
    QEventLoop loop;
    discover(connection, &loop, [&](const Result<Discovery> &result) {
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
    const Result<Discovery> answer = discoverNow(connection);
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

} // namespace sightglass
