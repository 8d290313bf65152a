#include "core/protocols/mngr/client/discovery.h"

#include "core/clients/routes.h"
#include "core/protocols/mngr/client/agent_folder.h"

namespace sightglass::mngr {
namespace {

using Handler = ServerDiscovery::Handler<ServerDiscovery::Recognition>;

ServerDiscovery::Recognition discoveryOf(const QString &protocol, const Json &agents)
{
    Discovery found{protocol};
    for (const Json &agent : agents.items()) {
        const QString id = textIn(agent["id"]);
        const QString name = textIn(agent["name"]);
        found.agents.append({id, name.isEmpty() ? id : name, textIn(agent["work_dir"])});
    }
    std::ranges::sort(found.agents, {}, &AgentInfo::name);
    return found;
}

void recogniseServer(const ServerQuery &query, const Handler &handle)
{
    query.probe(requestFor(query.connection.url, {"api", "agents"}), [handle](const Reply &reply) {
        const Json agents = reply.json()["agents"];
        // Many a server has a list of agents there.
        const bool isOurs =
            reply.isOk() && agents.isArray() && std::ranges::all_of(agents.items(), [](const Json &each) {
                return each["id"].isString() && each["name"].isString() && each["state"].isString();
            });
        handle(isOurs ? discoveryOf("mngr", agents) : ServerDiscovery::Recognition());
    });
}

void recogniseFolder(const ServerQuery &query, const Handler &handle)
{
    const Json agents = agentsIn(query.connection.url.toLocalFile());
    handle(agents.size() > 0 ? discoveryOf("mngr-folder", agents) : ServerDiscovery::Recognition());
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer};
const ServerDiscovery folderDiscovery = {.recogniseFolder = recogniseFolder};

} // namespace sightglass::mngr
