#include "core/clients/endpoint.h"
#include "core/clients/tap_protocol.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/protocols/adk/client/adk_client.h"
#include "core/protocols/adk/client/discovery.h"
#include "core/protocols/agui/client/agui_client.h"
#include "core/protocols/langgraph/client/discovery.h"
#include "core/protocols/langgraph/client/langgraph_client.h"
#include "core/protocols/mngr/client/discovery.h"
#include "core/protocols/mngr/client/folder_client.h"
#include "core/protocols/mngr/client/server_client.h"
#include "core/protocols/registry.h"
#include "core/protocols/relay/client/relay_client.h"

#include <algorithm>

namespace sightglass {
namespace {

template <typename T>
std::unique_ptr<Client> make()
{
    return std::make_unique<T>();
}

ProtocolInfo langGraph(const QString &id, const QString &title)
{
    return {.id = id,
            .title = title,
            .journal = "langgraph",
            .makeClient = make<LangGraphClient>,
            .serverDiscovery = &langgraph::serverDiscovery,
            .hasAgents = true,
            .hasThreads = true,
            .takesConfigurable = true,
            .takesExtraInput = true,
            .takesTools = true};
}

QString whyTapIsReadOnly(const Connection &)
{
    return QObject::tr("This conversation passes through a tap. Only your app can send or answer.");
}

} // namespace

const QList<ProtocolInfo> &protocols()
{
    static const QList<ProtocolInfo> all = {
        {.id = "ag-ui",
         .title = "AG-UI",
         .journal = "ag-ui",
         .makeClient = make<AguiClient>,
         .takesExtraInput = true,
         .takesTools = true},
        langGraph("langgraph", "LangGraph"),
        langGraph("langgraph-v3", "LangGraph (v3 thread stream)"),
        langGraph("langgraph-runs", "LangGraph (run stream)"),
        {.id = "adk",
         .title = "Google ADK",
         .journal = "adk",
         .makeClient = make<AdkClient>,
         .serverDiscovery = &adk::serverDiscovery,
         .hasAgents = true,
         .hasThreads = true,
         .takesExtraInput = true,
         .takesUser = true},
        {.id = "relay",
         .title = "Agent Relay",
         .journal = "relay",
         .makeClient = make<RelayClient>,
         .serverDiscovery = &relay::serverDiscovery,
         .takesExtraInput = true,
         .staysAttached = true},
        {.id = "mngr",
         .title = "mngr",
         .journal = "mngr",
         .makeClient = make<mngr::ServerClient>,
         .serverDiscovery = &mngr::serverDiscovery,
         .hasAgents = true,
         .staysAttached = true,
         .whyReadOnly = mngr::ServerClient::whyReadOnly},
        {.id = "mngr-folder",
         .title = "mngr (folder)",
         .journal = "mngr",
         .makeClient = make<mngr::FolderClient>,
         .serverDiscovery = &mngr::folderDiscovery,
         .hasAgents = true,
         .takesPreviewRate = true,
         .staysAttached = true,
         .whyReadOnly = mngr::FolderClient::whyReadOnly},
        {.id = tapProtocol,
         .title = "Tap (watch your own app)",
         .journal = "tap",
         .whyReadOnly = whyTapIsReadOnly},
    };
    return all;
}

const ProtocolInfo *protocolInfo(const QString &id)
{
    const auto found = std::ranges::find(protocols(), id, &ProtocolInfo::id);
    return found == protocols().end() ? nullptr : &*found;
}

QString protocolTitle(const QString &protocol)
{
    const ProtocolInfo *known = protocolInfo(protocol);
    return known ? known->title : protocol;
}

bool hasCapability(const Connection &connection, Capability capability)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    if (!protocol || !protocol->makeClient)
        return false;
    switch (capability) {
    case Capability::Agents:
        return protocol->hasAgents;
    case Capability::ServerThreads:
        return protocol->hasThreads;
    case Capability::Attempts:
        return !protocol->staysAttached;
    default:
        return protocol->staysAttached;
    }
}

std::string journalProtocolOf(const Connection &connection)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    return protocol ? std::string(protocol->journal) : connection.protocol.toStdString();
}

QString whyReadOnly(const Connection &connection)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    return protocol && protocol->whyReadOnly ? protocol->whyReadOnly(connection) : QString();
}

Result<std::unique_ptr<Client>> createClient(const Connection &connection)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    if (!protocol || !protocol->makeClient)
        return Error{formatMessage(QObject::tr("Sightglass has no client for %1."),
                                   inQuotes(connection.protocol.toStdString()))};
    if (const Result<> fits = checkEndpoint(connection); !fits)
        return fits.error();
    std::unique_ptr<Client> client = protocol->makeClient();
    client->setConnection(connection);
    return client;
}

} // namespace sightglass
