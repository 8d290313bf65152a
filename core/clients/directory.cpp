#include "core/clients/directory.h"

#include "core/clients/client.h"
#include "core/clients/langgraph/catalogue.h"
#include "core/clients/secrets.h"
#include "core/net/http_stream.h"

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds probeTimeout = std::chrono::seconds(5);
constexpr std::chrono::milliseconds listTimeout = std::chrono::seconds(30);

void ask(const Connection &connection, HttpRequest request, std::chrono::milliseconds timeout,
         QObject *context, std::function<void(const Reply &)> handle)
{
    request = requestOver(connection, std::move(request));
    request.idleTimeout = timeout;
    auto *stream = new HttpStream(std::move(request), 0, context);
    collectReply(stream, context, [stream, handle = std::move(handle)](const Reply &reply) {
        stream->deleteLater();
        handle(reply);
    });
    stream->start();
}

bool refuses(const Connection &connection, QObject *context, const auto &handle)
{
    const Result<> usable = checkCredentials(connection);
    if (!usable)
        QMetaObject::invokeMethod(
            context, [handle, usable] { handle(usable.error()); }, Qt::QueuedConnection);
    return !usable;
}

} // namespace

void discover(const Connection &connection, QObject *context,
              const std::function<void(Result<Discovery>)> &handle)
{
    if (refuses(connection, context, handle))
        return;
    const auto takeAssistants = [handle](const Reply &reply) {
        const Result<QList<AgentInfo>> agents = langgraph::assistantsIn(reply);
        handle(agents ? Discovery{"langgraph", *agents} : Discovery{"langgraph", {}, agents.error()});
    };
    HttpRequest probe = langgraph::infoRequest(connection.url);
    // Something that answers every path with an endless stream must not be read for ever.
    probe.maxResponseMebibytes = 1;
    ask(connection, std::move(probe), probeTimeout, context, [=](const Reply &reply) {
        if (reply.status == 0)
            handle(Error{reply.failure().message});
        else if (langgraph::isServerInfo(reply.json()))
            ask(connection, langgraph::assistantsRequest(connection.url), listTimeout, context,
                takeAssistants);
        else
            handle(Discovery{"ag-ui"});
    });
}

void describeGraph(const Connection &connection, QObject *context,
                   std::function<void(Result<AgentGraph>)> handle)
{
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    if (!protocol || std::string_view(protocol->journal) != "langgraph" || connection.agent.isEmpty()) {
        QMetaObject::invokeMethod(context, [handle] { handle(AgentGraph()); }, Qt::QueuedConnection);
    } else if (!refuses(connection, context, handle)) {
        ask(connection, langgraph::graphRequest(connection.url, connection.agent), listTimeout, context,
            [handle = std::move(handle)](const Reply &reply) { handle(langgraph::graphIn(reply)); });
    }
}

void listServerThreads(const Connection &connection, int offset, QObject *context,
                       std::function<void(Result<ServerThreadPage>)> handle)
{
    if (refuses(connection, context, handle))
        return;
    ask(connection, langgraph::threadsRequest(connection.url, offset), listTimeout, context,
        [handle = std::move(handle)](const Reply &reply) { handle(langgraph::threadsIn(reply)); });
}

} // namespace sightglass
