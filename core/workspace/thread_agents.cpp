#include "core/workspace/thread_agents.h"

#include "core/clients/server_discovery.h"
#include "core/protocols/registry.h"
#include "core/store/store.h"
#include "core/workspace/connections.h"
#include "core/workspace/thread_index.h"

#include <map>

namespace sightglass {
namespace {

/// The first that the server accepted, since a thread is bound to that one.
QString agentOfJournal(QList<JournalChunk> chunks, const ServerDiscovery &discovery)
{
    std::map<int64_t, std::string> askedOnLink;
    for (JournalReader reader(std::move(chunks)); !reader.atEnd();) {
        const Result<std::vector<Entry>> entries = reader.next();
        if (!entries)
            break;
        for (const Entry &entry : *entries) {
            if (const auto *request = std::get_if<Entry::Request>(&entry.content); request && request->body)
                askedOnLink[entry.link] = discovery.agentAskedIn(Json::parseOrAbsent(*request->body));
            const auto *response = std::get_if<Entry::Response>(&entry.content);
            if (response && response->status / 100 == 2 && !askedOnLink[entry.link].empty())
                return QString::fromStdString(askedOnLink[entry.link]);
        }
    }
    return {};
}

} // namespace

bool choosesAgent(const Connection &connection)
{
    return hasCapability(connection, Capability::Agents)
        && !hasCapability(connection, Capability::UnaskedRuns);
}

void recoverAgents(Store &store, ThreadIndex &threadIndex, const Connections &connections)
{
    for (const ThreadRecord &record : threadIndex.records()) {
        if (!record.agent.isEmpty() || record.protocol.isEmpty())
            continue;
        const Connection connection = connections.find(record.connectionId);
        const ServerDiscovery *discovery =
            choosesAgent(connection) ? protocolOf(connection)->discovery : nullptr;
        if (!discovery || !discovery->agentAskedIn)
            continue;
        // A thread that was only read from the server has asked for none, and was the connection's.
        const auto agent =
            std::make_shared<QString>(record.status == ThreadStatus::Failed ? QString() : connection.agent);
        const auto find = [agent, discovery, key = record.key](Database &database) {
            if (const QString found = agentOfJournal(readJournal(database, key), *discovery);
                !found.isEmpty())
                *agent = found;
        };
        store.read(find, &threadIndex, [&threadIndex, agent, key = record.key](const Result<> &read) {
            if (read)
                threadIndex.edit(key, [&](ThreadRecord &stored) { stored.agent = *agent; });
        });
    }
}

} // namespace sightglass
