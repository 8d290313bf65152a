#pragma once

#include "core/json/json.h"
#include "core/links/http_request.h"

#include <QList>
#include <QString>
#include <QUrl>

namespace sightglass {

class Client;
struct ServerDiscovery;

struct Header {
    QString name;
    QString value;
    bool operator==(const Header &) const = default;
};

/// A tool that the agent may call and whose result the user types.
struct ClientTool {
    QString name;
    QString description;
    Json parameters; ///< A JSON Schema; may be absent.
    bool operator==(const ClientTool &) const = default;
};

/// The least time between two readings of a working agent's preview. Zero reads none.
struct PreviewRate {
    std::chrono::milliseconds onScreen = std::chrono::seconds(1);
    std::chrono::milliseconds otherwise = std::chrono::seconds(5);
    bool operator==(const PreviewRate &) const = default;
};

/// Where an agent is and how to talk to it.
struct Connection {
    QString name; ///< What the window calls the agent.
    QUrl url;
    QString protocol = QStringLiteral("ag-ui"); ///< The id of one of protocols().
    QString agent; ///< Which one, where a server has several.
    Json configurable; ///< An object of settings for each run, or absent.
    Json extraInput; ///< An object that is sent beside each message, or absent.
    QList<Header> headers;
    QList<ClientTool> tools;
    bool isScripted = false; ///< The built-in demo, which must be labelled as such.
    /// How long the agent may stay silent before its run counts as stalled; zero is for ever.
    std::chrono::milliseconds idleTimeout = defaultIdleTimeout;
    QString caFile; ///< Certificates to trust besides the system's.
    bool loadsImages = false; ///< The remote images of surfaces are fetched without a click.
    QString id; ///< Given when it is first saved.
    PreviewRate previewRate;
    /// Makes it a tap: Sightglass sends nothing, and passes on to `url` what reaches this loopback port.
    std::optional<quint16> tapPort;
    QString user; ///< Whose threads these are, where a server keeps them by user; empty for the usual one.

    bool operator==(const Connection &) const = default;
};

/// Reads a URL as people paste it: with spaces around it, or with no scheme. A folder gives a file: URL.
Result<QUrl> parseAgentUrl(const QString &text);

/// Reads `Name: value`, refusing what could not be sent as one header.
Result<Header> parseHeader(const QString &line);

/// Reads a JSON array of AG-UI tools, or one such tool.
Result<QList<ClientTool>> parseClientTools(const QString &json);

/// A short name for the agent at `url`: the last part of its path, or its host.
QString agentNameOf(const QUrl &url);

/// Reads a JSON object; blank text is an absent value. `what` names it in an error, as "The input".
Result<Json> parseJsonObject(const QString &text, std::string_view what);

/// A way to talk to an agent.
struct ProtocolInfo {
    QString id;
    QString title; ///< As people write it, such as "AG-UI".
    std::string_view journal; ///< The protocol that its journals name.
    std::unique_ptr<Client> (*makeClient)() = nullptr;
    const ServerDiscovery *serverDiscovery = nullptr; ///< Null if its servers cannot be asked anything.
    bool hasAgents = false; ///< A connection needs an `agent`.
    bool hasThreads = false; ///< The server keeps threads, which can be listed and opened.
    // The other members of a connection that it has a use for.
    bool takesConfigurable = false;
    bool takesExtraInput = false;
    bool takesTools = false;
    bool takesUser = false;
    bool takesPreviewRate = false;
    /// The agents work whether or not they are asked to. A thread watches them for as long as it is open.
    bool staysAttached = false;
    /// Why nothing can be sent over such a connection, or nothing if it can. May be null.
    QString (*whyReadOnly)(const Connection &connection) = nullptr;
};

const QList<ProtocolInfo> &protocols();
/// Null if this version does not speak it.
const ProtocolInfo *protocolInfo(const QString &id);
/// The protocol's title, or the id itself if it is unknown.
QString protocolTitle(const QString &protocol);

} // namespace sightglass
