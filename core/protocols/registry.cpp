#include "core/protocols/registry.h"

#include "core/clients/client.h"
#include "core/clients/server_discovery.h"
#include "core/format_message.h"
#include "core/json/text.h"

#include <QMap>

#include <algorithm>

namespace sightglass {

const Protocol *protocolNamed(std::string_view id)
{
    const auto found = std::ranges::find(protocols(), id, &Protocol::id);
    return found == protocols().end() ? nullptr : &*found;
}

const Protocol *protocolTakingOver(const Entry &entry)
{
    const auto *handover = std::get_if<Entry::Handover>(&entry.content);
    const Protocol *named = handover ? protocolNamed(handover->protocol) : nullptr;
    return named && named->discovery && named->discovery->recogniseRefusal ? named : nullptr;
}

const Protocol *protocolOf(const Connection &connection)
{
    return protocolNamed(connection.protocol.toStdString());
}

bool hasCapability(const Connection &connection, Capability capability)
{
    const Protocol *protocol = protocolOf(connection);
    return protocol && protocol->has(capability);
}

std::string journalProtocolOf(const Connection &connection)
{
    const Protocol *protocol = protocolOf(connection);
    return protocol ? std::string(protocol->journalId()) : connection.protocol.toStdString();
}

QString whyReadOnly(const Connection &connection)
{
    if (connection.protocol == tapProtocol)
        return QObject::tr("This conversation passes through a tap. Only your app can send or answer.");
    const Protocol *protocol = protocolOf(connection);
    return protocol && protocol->whyReadOnly ? protocol->whyReadOnly(connection) : QString();
}

Result<> checkEndpoint(const Connection &connection)
{
    const Protocol *protocol = protocolOf(connection);
    const ServerDiscovery *discovery = protocol ? protocol->discovery : nullptr;
    const bool takesFolder = discovery && discovery->recogniseFolder;
    const std::string title = protocolTitle(connection.protocol).toStdString();
    if (const bool takesCommand = hasCapability(connection, Capability::StartedByCommand);
        takesCommand != connection.command.has_value())
        return Error{formatMessage(takesCommand ? QObject::tr("%1 needs a command that starts the agent.")
                                                : QObject::tr("%1 is not started by a command."),
                                   title)};
    if (connection.url.isLocalFile() && !takesFolder)
        return Error{formatMessage(QObject::tr("%1 is reached by a URL, and not through a folder."), title)};
    if (!connection.url.isLocalFile() && takesFolder && !discovery->recogniseServer)
        return Error{formatMessage(QObject::tr("%1 needs a folder, and not a URL."), title)};
    return {};
}

Result<std::unique_ptr<Client>> createClient(const Connection &connection)
{
    const Protocol *protocol = protocolOf(connection);
    if (!protocol || !protocol->makeClient)
        return Error{formatMessage(QObject::tr("Sightglass has no client for %1."),
                                   inQuotes(connection.protocol.toStdString()))};
    if (const Result<> fits = checkEndpoint(connection); !fits)
        return fits.error();
    std::unique_ptr<Client> client = protocol->makeClient();
    client->setConnection(connection);
    return client;
}

QString protocolTitle(const QString &id)
{
    if (id == tapProtocol)
        return QObject::tr("Tap (watch your own app)");
    const Protocol *protocol = protocolNamed(id.toStdString());
    return protocol ? QString::fromUtf8(protocol->title) : id;
}

QString folderProtocolTitles()
{
    QStringList titles;
    for (const Protocol &protocol : protocols()) {
        if (protocol.discovery && protocol.discovery->recogniseFolder)
            titles << QString::fromUtf8(protocolNamed(protocol.journalId())->title);
    }
    return titles.join(QObject::tr(" or "));
}

QString commandProtocol()
{
    const auto found = std::ranges::find_if(
        protocols(), [](const Protocol &protocol) { return protocol.has(Capability::StartedByCommand); });
    return found == protocols().end() ? QString() : QString::fromUtf8(found->id);
}

QList<const Setting *> allSettings()
{
    QMap<std::pair<Setting::Type, std::string_view>, const Setting *> all;
    for (const Protocol &protocol : protocols()) {
        for (const Setting *setting : protocol.settings)
            all.insert({setting->type, setting->key}, setting);
    }
    return all.values();
}

} // namespace sightglass
