#include "core/workspace/connection_json.h"

#include "core/protocols/registry.h"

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
    Json json = Json::object({{"id", connection.id.toStdString()},
                              {"name", connection.name.toStdString()},
                              {"url", connection.url.toEncoded().toStdString()},
                              {"protocol", connection.protocol.toStdString()},
                              {"agent", connection.agent.toStdString()},
                              {"headers", headers},
                              {"scripted", connection.isScripted},
                              {"idleTimeout", connection.idleTimeout.count()},
                              {"caFile", connection.caFile.toStdString()},
                              {"loadsImages", connection.loadsImages},
                              {"tapPort", connection.tapPort ? Json(*connection.tapPort) : Json()}});
    for (const auto &[key, value] : connection.settings.members())
        json.set(key, value);
    return json;
}

Connection connectionFromJson(const Json &json)
{
    Connection connection{.name = textOf(json["name"]),
                          .url = QUrl::fromEncoded(QByteArray::fromStdString(json["url"].string())),
                          .protocol = textOf(json["protocol"]),
                          .agent = textOf(json["agent"]),
                          .isScripted = json["scripted"].isTrue(),
                          .caFile = textOf(json["caFile"]),
                          .loadsImages = json["loadsImages"].isTrue(),
                          .id = textOf(json["id"])};
    if (const auto timeout = json["idleTimeout"].toInteger())
        connection.idleTimeout = std::chrono::milliseconds(*timeout);
    if (const auto port = json["tapPort"].toInteger())
        connection.tapPort = quint16(*port);
    for (const Json &header : json["headers"].items())
        connection.headers.append({textOf(header["name"]), textOf(header["value"])});
    // A keychain entry does not name its protocol.
    for (const Setting *setting : allSettings())
        setting->setIn(connection.settings, json[setting->key]);
    return connection;
}

} // namespace sightglass
