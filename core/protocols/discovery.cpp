#include "core/protocols/discovery.h"

#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/protocols/registry.h"

namespace sightglass {
namespace {

using Recogniser = decltype(ServerDiscovery::recogniseServer);

const ServerDiscovery &discoveryOf(const Connection &connection)
{
    static constexpr ServerDiscovery none;
    const Protocol *protocol = protocolOf(connection);
    return protocol && protocol->discovery ? *protocol->discovery : none;
}

/// Hands `question` a query once the caller has returned, unless the credentials cannot be used.
void startQuery(const Connection &connection, QObject *context, const auto &handle,
                const std::function<void(const ServerQuery &)> &question)
{
    const auto ask = [=] {
        if (const Result<> usable = checkCredentials(connection))
            question({connection, context});
        else
            handle(usable.error());
    };
    QMetaObject::invokeMethod(context, ask, Qt::QueuedConnection);
}

QList<Recogniser> recognisersFor(const Connection &connection)
{
    const auto member =
        connection.url.isLocalFile() ? &ServerDiscovery::recogniseFolder : &ServerDiscovery::recogniseServer;
    QList<Recogniser> recognisers;
    for (const Protocol &protocol : protocols()) {
        const Recogniser each = protocol.discovery ? protocol.discovery->*member : nullptr;
        if (each && !recognisers.contains(each))
            recognisers.append(each);
    }
    return recognisers;
}

Result<Discovery> unrecognised(const QUrl &url)
{
    if (url.isLocalFile())
        return Error{formatMessage(QObject::tr("Sightglass finds no agents in %1."), url.toLocalFile())};
    return Discovery::guess();
}

void recognise(const ServerQuery &query, const QList<Recogniser> &recognisers,
               const ServerDiscovery::Handler<Discovery> &handle)
{
    if (recognisers.isEmpty())
        return handle(unrecognised(query.connection.url));
    recognisers.first()(query, [=](const Result<ServerDiscovery::Recognition> &found) {
        if (!found)
            handle(found.error());
        else if (const ServerDiscovery::Recognition &discovery = *found)
            handle(*discovery);
        else
            recognise(query, recognisers.sliced(1), handle);
    });
}

} // namespace

void discover(const Connection &connection, QObject *context,
              const std::function<void(Result<Discovery>)> &handle)
{
    startQuery(connection, context, handle, [handle](const ServerQuery &query) {
        recognise(query, recognisersFor(query.connection), handle);
    });
}

void describeAgent(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentProfile>)> &handle)
{
    if (const auto describe = discoveryOf(connection).describeAgent)
        startQuery(connection, context, handle, [=](const ServerQuery &query) { describe(query, handle); });
}

void describeGraph(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentGraph>)> &handle)
{
    const auto describe = discoveryOf(connection).describeGraph;
    if (describe && !connection.agent.isEmpty())
        startQuery(connection, context, handle, [=](const ServerQuery &query) { describe(query, handle); });
    else
        QMetaObject::invokeMethod(context, [handle] { handle(AgentGraph()); }, Qt::QueuedConnection);
}

void readState(const Connection &connection, const std::string &threadId, const std::string &checkpoint,
               QObject *context, const std::function<void(Result<Json>)> &handle)
{
    startQuery(connection, context, handle, [=](const ServerQuery &query) {
        if (const auto read = discoveryOf(query.connection).readState)
            read(query, threadId, checkpoint, handle);
        else
            handle(Error{formatMessage(QObject::tr("This server keeps no checkpoints."))});
    });
}

bool takesRunInput(const Connection &connection)
{
    return discoveryOf(connection).describeSchemas != nullptr;
}

void describeSchemas(const Connection &connection, QObject *context,
                     const std::function<void(Result<AgentSchemas>)> &handle)
{
    if (const auto describe = discoveryOf(connection).describeSchemas;
        describe && !connection.agent.isEmpty())
        startQuery(connection, context, handle, [=](const ServerQuery &query) { describe(query, handle); });
}

void listServerThreads(const Connection &connection, const ThreadSearch &search, QObject *context,
                       const std::function<void(Result<ServerThreadPage>)> &handle)
{
    startQuery(connection, context, handle, [=](const ServerQuery &query) {
        if (const auto list = discoveryOf(query.connection).listThreads)
            list(query, search, handle);
        else
            handle(Error{formatMessage(QObject::tr("This server keeps no threads."))});
    });
}

bool knowsThreadStatus(const Connection &connection)
{
    return discoveryOf(connection).knowsThreadStatus;
}

std::unique_ptr<ApprovalPoller> createApprovalPoller(const Connection &connection, WatchPace pace)
{
    const auto make = discoveryOf(connection).makeApprovalPoller;
    return make ? make(connection, pace) : nullptr;
}

} // namespace sightglass
