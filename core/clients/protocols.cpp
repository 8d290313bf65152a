#include "core/clients/agui/agui_client.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {

const QList<ProtocolInfo> &protocols()
{
    static const QList<ProtocolInfo> all = {
        {"ag-ui", "AG-UI", "ag-ui"},
        {"langgraph", "LangGraph", "langgraph", true, true},
        {"langgraph-v3", "LangGraph (v3 thread stream)", "langgraph", true, true},
        {"langgraph-runs", "LangGraph (run stream)", "langgraph", true, true},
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

Result<std::unique_ptr<Client>> createClient(const Connection &connection)
{
    if (connection.protocol != u"ag-ui")
        return Error{"Sightglass has no client for " + inQuotes(connection.protocol.toStdString()) + "."};
    std::unique_ptr<Client> client = std::make_unique<AguiClient>();
    client->setConnection(connection);
    return client;
}

} // namespace sightglass
