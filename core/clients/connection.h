#pragma once

#include "core/clients/command.h"
#include "core/json/json.h"
#include "core/links/http_request.h"

#include <QList>
#include <QString>
#include <QUrl>

namespace sightglass {

/// What a tap's connection has in place of a protocol. Each of its threads speaks whatever the app does.
inline const QString tapProtocol = QStringLiteral("tap");

struct Header {
    QString name;
    QString value;
    bool operator==(const Header &) const = default;
};

/// Where an agent is and how to talk to it.
struct Connection {
    QString name; ///< What the window calls the agent.
    QUrl url;
    QString protocol = QStringLiteral("ag-ui"); ///< The id of one of protocols().
    /// The server could not be asked, so its first answer decides the protocol.
    bool isProtocolGuessed = false;
    QString agent; ///< Which one, where a server has several.
    Json settings = Json::object(); ///< By the key of each Setting that the protocol declares.
    QList<Header> headers;
    bool isScripted = false; ///< The built-in demo, which must be labelled as such.
    /// How long the agent may stay silent before its run counts as stalled; zero is for ever.
    std::chrono::milliseconds idleTimeout = defaultIdleTimeout;
    QString caFile; ///< Certificates to trust besides the system's.
    bool loadsImages = false; ///< The remote images of surfaces are fetched without a click.
    QString id; ///< Given when it is first saved.
    /// Makes it a tap: Sightglass sends nothing, and passes on to `url` what reaches this loopback port.
    std::optional<quint16> tapPort;
    std::optional<Command> command; ///< In place of `url`.

    bool operator==(const Connection &) const = default;
};

/// Reads a URL as people paste it: with spaces around it, or with no scheme.
Result<QUrl> parseAgentUrl(const QString &text);

/// Reads `Name: value`, refusing what could not be sent as one header.
Result<Header> parseHeader(const QString &line);

/// The URL, or the command and its folder, without the parts that can hold a secret. Rules are scoped by it.
std::string addressOf(const Connection &connection);

/// A short name for the agent at `url`: the last part of its path, or its host.
QString agentNameOf(const QUrl &url);

} // namespace sightglass
