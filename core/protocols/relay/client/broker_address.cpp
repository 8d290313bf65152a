#include "core/protocols/relay/client/broker_address.h"

#include "core/clients/routes.h"
#include "core/format_message.h"
#include "core/journal/small_file.h"

#include <QDir>

namespace sightglass::relay {
namespace {

/// Empty if there is none. Broker 6.3.6 uses the second place, and 12.4.1 the first.
QString connectionFileIn(const QUrl &folder)
{
    for (const char *path : {".agentworkforce/relay", ".agent-relay"}) {
        if (const QDir state(folder.toLocalFile() + '/' + path); state.exists("connection.json"))
            return state.filePath("connection.json");
    }
    return {};
}

void listAgents(const ServerQuery &query, const BrokerAddress &broker,
                const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    query.ask(broker.request({"api", "spawned"}), [handle,
                                                   needsKey = broker.key.empty()](const Reply &reply) {
        Discovery found{"relay"};
        const Json listing = reply.json();
        for (const Json &agent : listing["agents"].items())
            found.agents.append({textIn(agent["name"]), textIn(agent["name"]), textIn(agent["cli"])});
        if (!reply.isOk()) {
            const bool wantsKey = needsKey && reply.status == 401;
            found.refusal =
                Error{reply.failure().message + (wantsKey ? " Give its key in the header X-API-Key." : "")};
        }
        handle(ServerDiscovery::Recognition(found));
    });
}

void recogniseServer(const ServerQuery &query,
                     const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    const BrokerAddress broker{query.connection.url};
    query.probe(broker.request({"health"}), [=](const Reply &reply) {
        if (reply.json()["service"].string().starts_with("agent-relay"))
            listAgents(query, broker, handle);
        else
            handle(ServerDiscovery::Recognition());
    });
}

void recogniseFolder(const ServerQuery &query,
                     const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    const QUrl &folder = query.connection.url;
    if (connectionFileIn(folder).isEmpty())
        handle(ServerDiscovery::Recognition());
    else if (const Result<BrokerAddress> broker = findBroker(folder))
        listAgents(query, *broker, handle);
    else
        handle(ServerDiscovery::Recognition(Discovery{"relay", {}, broker.error()}));
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer,
                                         .recogniseFolder = recogniseFolder};

HttpRequest BrokerAddress::request(const std::vector<std::string> &segments, const Json &body,
                                   const QString &parameters) const
{
    HttpRequest request = requestFor(url, segments, body, parameters);
    if (!key.empty())
        request.headers.emplace_back("x-api-key", key);
    return request;
}

Result<BrokerAddress> findBroker(const QUrl &place)
{
    if (!place.isLocalFile())
        return BrokerAddress{place};
    const QString path = connectionFileIn(place);
    if (path.isEmpty())
        return Error{formatMessage(
            QObject::tr("No broker is running in %1: it has no .agentworkforce/relay/connection.json."),
            place.toLocalFile())};
    const Result<QByteArray> bytes = readSmallFile(path, "connection");
    if (!bytes)
        return bytes.error();
    const Json file = Json::parseOrAbsent(bytes->toStdString());
    const QString address = file["url"].isString()
                              ? textIn(file["url"])
                              : "127.0.0.1:" + QString::fromStdString(file["port"].toText());
    const Result<QUrl> url = parseAgentUrl(address);
    const Result<Header> key = parseHeader("X-API-Key: " + textIn(file["api_key"]));
    if (!url || !key || key->value.isEmpty())
        return Error{formatMessage(QObject::tr("%1 does not hold a broker's URL and key."), path)};
    return BrokerAddress{*url, key->value.toStdString()};
}

} // namespace sightglass::relay
