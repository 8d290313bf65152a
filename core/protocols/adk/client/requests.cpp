#include "core/protocols/adk/client/requests.h"

#include "core/clients/routes.h"
#include "core/protocols/adk/client/settings.h"

#include <QRegularExpression>

namespace sightglass::adk {
namespace {

/// People paste the address of ADK's own web page, or of one of its routes.
QUrl serverOf(const Connection &connection)
{
    static const QRegularExpression route("/(dev-ui|run_sse|list-apps)/?$");
    QUrl server = connection.url;
    const QString path = server.path(QUrl::FullyEncoded);
    const QRegularExpressionMatch match = route.match(path);
    if (!match.hasMatch())
        return server;
    server.setPath(path.first(match.capturedStart()), QUrl::StrictMode);
    return match.captured(1) == u"dev-ui" ? server.adjusted(QUrl::RemoveQuery) : server;
}

/// ADK's own web page calls everybody "user", so by default the two see each other's sessions.
std::string userOf(const Connection &connection)
{
    const Json user = userSetting.valueIn(connection.settings);
    return user.exists() ? user.string() : "user";
}

std::vector<std::string> pathOfSessions(const Connection &connection)
{
    return {"apps", connection.agent.toStdString(), "users", userOf(connection), "sessions"};
}

Json partOf(const Json &content)
{
    const Json &source = content["source"];
    if (!source.exists())
        return Json::object({{"text", content["text"]}});
    const bool isInline = source["type"].is("data");
    const Json blob =
        Json::object({{"mimeType", source["mimeType"]}, {isInline ? "data" : "fileUri", source["value"]}});
    return Json::object({{isInline ? "inlineData" : "fileData", blob}});
}

Json partsFor(const Json &intent)
{
    Json parts = Json::array();
    for (const Json &response : intent["responses"].items())
        parts.append(Json::object({{"functionResponse", response}}));
    const Json &content = intent["message"]["content"];
    if (content.isString())
        parts.append(Json::object({{"text", content}}));
    for (const Json &each : content.items())
        parts.append(partOf(each));
    return parts;
}

} // namespace

HttpRequest appsRequest(const Connection &connection)
{
    return requestFor(serverOf(connection), {"list-apps"});
}

HttpRequest sessionsRequest(const Connection &connection)
{
    return requestFor(serverOf(connection), pathOfSessions(connection));
}

HttpRequest sessionRequest(const Connection &connection, const std::string &sessionId)
{
    std::vector<std::string> path = pathOfSessions(connection);
    path.push_back(sessionId);
    return requestFor(serverOf(connection), path);
}

HttpRequest newSessionRequest(const Connection &connection, const Json &state)
{
    return requestFor(serverOf(connection), pathOfSessions(connection), Json::object({{"state", state}}));
}

HttpRequest runRequest(const Connection &connection, const std::string &sessionId, const Json &intent)
{
    return requestFor(
        serverOf(connection), {"run_sse"},
        Json::object({{"appName", connection.agent.toStdString()},
                      {"userId", userOf(connection)},
                      {"sessionId", sessionId},
                      {"streaming", true},
                      {"stateDelta", intent["stateDelta"]},
                      {"newMessage", Json::object({{"role", "user"}, {"parts", partsFor(intent)}})}}));
}

} // namespace sightglass::adk
