#include "core/workspace/connection_json.h"

namespace sightglass {
namespace {

QString textOf(const Json &json)
{
    return QString::fromStdString(json.string());
}

} // namespace

Json toJson(const Connection &connection)
{
    Json headers = Json::array();
    for (const Header &header : connection.headers)
        headers.append(
            Json::object({{"name", header.name.toStdString()}, {"value", header.value.toStdString()}}));
    Json tools = Json::array();
    for (const ClientTool &tool : connection.tools) {
        tools.append(Json::object({{"name", tool.name.toStdString()},
                                   {"description", tool.description.toStdString()},
                                   {"parameters", tool.parameters}}));
    }
    return Json::object({{"id", connection.id.toStdString()},
                         {"name", connection.name.toStdString()},
                         {"url", connection.url.toEncoded().toStdString()},
                         {"protocol", connection.protocol.toStdString()},
                         {"agent", connection.agent.toStdString()},
                         {"user", Json::unlessEmpty(connection.user.toStdString())},
                         {"configurable", connection.configurable},
                         {"extraInput", connection.extraInput},
                         {"headers", headers},
                         {"tools", tools},
                         {"scripted", connection.isScripted},
                         {"idleTimeout", connection.idleTimeout.count()},
                         {"previewOnScreen", connection.previewRate.onScreen.count()},
                         {"previewOtherwise", connection.previewRate.otherwise.count()},
                         {"caFile", connection.caFile.toStdString()},
                         {"loadsImages", connection.loadsImages},
                         {"tapPort", connection.tapPort ? Json(*connection.tapPort) : Json()}});
}

Connection connectionFromJson(const Json &json)
{
    Connection connection{.name = textOf(json["name"]),
                          .url = QUrl::fromEncoded(QByteArray::fromStdString(json["url"].string())),
                          .protocol = textOf(json["protocol"]),
                          .agent = textOf(json["agent"]),
                          .configurable = json["configurable"],
                          .extraInput = json["extraInput"],
                          .isScripted = json["scripted"].isTrue(),
                          .caFile = textOf(json["caFile"]),
                          .loadsImages = json["loadsImages"].isTrue(),
                          .id = textOf(json["id"]),
                          .user = textOf(json["user"])};
    const auto readTime = [&](std::string_view key, std::chrono::milliseconds &time) {
        time = std::chrono::milliseconds(json[key].toInteger().value_or(time.count()));
    };
    readTime("idleTimeout", connection.idleTimeout);
    readTime("previewOnScreen", connection.previewRate.onScreen);
    readTime("previewOtherwise", connection.previewRate.otherwise);
    if (const auto port = json["tapPort"].toInteger())
        connection.tapPort = quint16(*port);
    for (const Json &header : json["headers"].items())
        connection.headers.append({textOf(header["name"]), textOf(header["value"])});
    for (const Json &tool : json["tools"].items())
        connection.tools.append({textOf(tool["name"]), textOf(tool["description"]), tool["parameters"]});
    return connection;
}

} // namespace sightglass
