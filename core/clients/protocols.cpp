#include "core/clients/agui/agui_client.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

struct Protocol {
    QStringView id;
    QStringView title;
    std::unique_ptr<Client> (*create)();
};

template <typename T>
std::unique_ptr<Client> create()
{
    return std::make_unique<T>();
}

constexpr std::array protocols = {
    Protocol{u"ag-ui", u"AG-UI", create<AguiClient>},
};

const Protocol *findProtocol(QStringView id)
{
    const auto *found = std::ranges::find(protocols, id, &Protocol::id);
    return found == protocols.end() ? nullptr : found;
}

} // namespace

QString protocolTitle(const QString &protocol)
{
    const Protocol *known = findProtocol(protocol);
    return known ? known->title.toString() : protocol;
}

Result<std::unique_ptr<Client>> createClient(const Connection &connection)
{
    const Protocol *protocol = findProtocol(connection.protocol);
    if (!protocol)
        return Error{"Sightglass has no client for " + inQuotes(connection.protocol.toStdString()) + "."};
    std::unique_ptr<Client> client = protocol->create();
    client->setConnection(connection);
    return client;
}

} // namespace sightglass
