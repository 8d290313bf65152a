#include "core/protocols/agui/client/copilotkit_routes.h"

#include "core/clients/routes.h"
#include "core/protocols/agui/copilotkit.h"

#include <QRegularExpression>

namespace sightglass::copilotkit {
namespace {

using Handler = ServerDiscovery::Handler<ServerDiscovery::Recognition>;

struct Address {
    QUrl base;
    QString agent; ///< If the URL is that of one agent's runs.
};

Address addressIn(const QUrl &url)
{
    static const QRegularExpression runRoute(QStringLiteral("/agent/([^/]+)/run/?$"));
    const QString path = url.path(QUrl::FullyEncoded);
    const QRegularExpressionMatch match = runRoute.match(path);
    Address address{url, QUrl::fromPercentEncoding(match.captured(1).toUtf8())};
    if (match.hasMatch())
        address.base.setPath(path.first(match.capturedStart()), QUrl::StrictMode);
    return address;
}

bool hasOneRoute(const Connection &connection)
{
    return connection.protocol.toStdString() == singleRouteId;
}

HttpRequest callOf(const QUrl &base, std::string_view method, const Json &params = {}, const Json &body = {})
{
    HttpRequest request =
        requestFor(base, {}, Json::object({{"method", method}, {"params", params}, {"body", body}}));
    request.url = base;
    return request;
}

ServerDiscovery::Recognition recognitionOf(const Reply &reply, std::string_view protocol,
                                           const QString &named)
{
    const Json info = reply.json();
    if (!reply.isOk() || !info["version"].isString() || !info["agents"].isObject())
        return std::nullopt;
    Discovery discovery{QString::fromUtf8(protocol)};
    for (const auto &[key, agent] : info["agents"].members()) {
        const QString id = textIn(key);
        const QString name = textIn(agent["name"]);
        if (named.isEmpty() || id == named)
            discovery.agents.append({id, name.isEmpty() ? id : name, textIn(agent["description"])});
    }
    // It is the one that CopilotKit's own components take.
    if (named.isEmpty() && info["agents"]["default"].exists())
        discovery.defaultAgent = QStringLiteral("default");
    return discovery;
}

/// Only a POST can ask such a runtime, and a plain agent might take any POST for a run. A framework in front
/// of it may answer the GET itself, which leaves the route's customary name.
bool seemsToHaveOneRoute(const Connection &connection, const Reply &toGet)
{
    const bool refusesAsRuntime = toGet.status == 405 && headerValue(toGet.headers, "allow") == "POST"
                               && toGet.json() == Json::object({{"error", "Method not allowed"}});
    return refusesAsRuntime || isRuntime(connection)
        || connection.url.adjusted(QUrl::StripTrailingSlash).path().endsWith(u"/api/copilotkit");
}

void recogniseServer(const ServerQuery &query, const Handler &handle)
{
    const Address address = addressIn(query.connection.url);
    query.probe(requestFor(address.base, {"info"}), [=](const Reply &reply) {
        const ServerDiscovery::Recognition found = recognitionOf(reply, multiRouteId, address.agent);
        if (found || !seemsToHaveOneRoute(query.connection, reply))
            return handle(found);
        query.probe(callOf(address.base, "info"), [=](const Reply &second) {
            const ServerDiscovery::Recognition single = recognitionOf(second, singleRouteId, address.agent);
            const auto isLocked = [](const Reply &each) { return each.status == 401 || each.status == 403; };
            // Without this it would be saved as AG-UI, which the right key could not mend.
            if (!single && (isLocked(reply) || isLocked(second)))
                handle(Error{(isLocked(reply) ? reply : second).failure().message});
            else
                handle(single);
        });
    });
}

} // namespace

bool isRuntime(const Connection &connection)
{
    return hasOneRoute(connection) || connection.protocol.toStdString() == multiRouteId;
}

HttpRequest runRequest(const Connection &connection, const Json &input)
{
    const QUrl base = addressIn(connection.url).base;
    const std::string agent = connection.agent.toStdString();
    return hasOneRoute(connection) ? callOf(base, runMethod, Json::object({{"agentId", agent}}), input)
                                   : requestFor(base, {"agent", agent, "run"}, input);
}

HttpRequest stopRequest(const Connection &connection, const std::string &threadId)
{
    const QUrl base = addressIn(connection.url).base;
    const std::string agent = connection.agent.toStdString();
    return hasOneRoute(connection)
             ? callOf(base, stopMethod, Json::object({{"agentId", agent}, {"threadId", threadId}}))
             : requestFor(base, {"agent", agent, "stop", threadId}, Json::object());
}

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer};

} // namespace sightglass::copilotkit
