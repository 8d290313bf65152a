#include "core/workspace/connection_json.h"

#include "core/protocols/registry.h"

namespace sightglass {
namespace {

QString textOf(const Json &json)
{
    return QString::fromStdString(json.string());
}

/// For headers and for variables.
template <typename Named>
Json pairsToJson(const QList<Named> &list)
{
    Json json = Json::array();
    for (const auto &[name, value] : list)
        json.append(Json::object({{"name", name.toStdString()}, {"value", value.toStdString()}}));
    return json;
}

template <typename Named>
QList<Named> pairsFromJson(const Json &json)
{
    QList<Named> list;
    for (const Json &each : json.items())
        list.append({textOf(each["name"]), textOf(each["value"])});
    return list;
}

Json commandToJson(const Command &command)
{
    Json words = Json::array();
    for (const QString &word : command.words)
        words.append(word.toStdString());
    return Json::object({{"words", words},
                         {"folder", command.folder.toStdString()},
                         {"environment", pairsToJson(command.environment)}});
}

Command commandFromJson(const Json &json)
{
    Command command{{}, textOf(json["folder"]), pairsFromJson<Variable>(json["environment"])};
    for (const Json &word : json["words"].items())
        command.words.append(textOf(word));
    return command;
}

} // namespace

Json toJson(const Connection &connection)
{
    Json json = Json::object({{"id", connection.id.toStdString()},
                              {"name", connection.name.toStdString()},
                              {"url", connection.url.toEncoded().toStdString()},
                              {"protocol", connection.protocol.toStdString()},
                              {"protocolGuessed", connection.isProtocolGuessed ? Json(true) : Json()},
                              {"agent", connection.agent.toStdString()},
                              {"headers", pairsToJson(connection.headers)},
                              {"command", connection.command ? commandToJson(*connection.command) : Json()},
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
                          .isProtocolGuessed = json["protocolGuessed"].isTrue(),
                          .agent = textOf(json["agent"]),
                          .isScripted = json["scripted"].isTrue(),
                          .caFile = textOf(json["caFile"]),
                          .loadsImages = json["loadsImages"].isTrue(),
                          .id = textOf(json["id"])};
    if (const auto timeout = json["idleTimeout"].toInteger())
        connection.idleTimeout = std::chrono::milliseconds(*timeout);
    if (const auto port = json["tapPort"].toInteger())
        connection.tapPort = quint16(*port);
    connection.headers = pairsFromJson<Header>(json["headers"]);
    if (json["command"].isObject())
        connection.command = commandFromJson(json["command"]);
    // A keychain entry does not name its protocol.
    for (const Setting *setting : allSettings())
        setting->setIn(connection.settings, json[setting->key]);
    return connection;
}

} // namespace sightglass
