#include "core/clients/mngr/catalogue.h"

#include "core/clients/mngr/agent_folder.h"
#include "core/clients/routes.h"

namespace sightglass::mngr {
namespace {

using Handler = Catalogue::Handler<Catalogue::Recognition>;

Catalogue::Recognition discoveryOf(const QString &protocol, const Json &agents)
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

void recogniseServer(const Inquiry &inquiry, const Handler &handle)
{
    inquiry.probe(requestFor(inquiry.connection.url, {"api", "agents"}), [handle](const Reply &reply) {
        const Json agents = reply.json()["agents"];
        // Many a server has a list of agents there.
        const bool isOurs =
            reply.isOk() && agents.isArray() && std::ranges::all_of(agents.items(), [](const Json &each) {
                return each["id"].isString() && each["name"].isString() && each["state"].isString();
            });
        handle(isOurs ? discoveryOf("mngr", agents) : Catalogue::Recognition());
    });
}

void recogniseFolder(const Inquiry &inquiry, const Handler &handle)
{
    const Json agents = agentsIn(inquiry.connection.url.toLocalFile());
    handle(agents.size() > 0 ? discoveryOf("mngr-folder", agents) : Catalogue::Recognition());
}

} // namespace

const Catalogue serverCatalogue = {.recogniseServer = recogniseServer};
const Catalogue folderCatalogue = {.recogniseFolder = recogniseFolder};

} // namespace sightglass::mngr
