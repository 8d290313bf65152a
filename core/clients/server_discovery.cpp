#include "core/clients/server_discovery.h"

#include "core/clients/client.h"
#include "core/json/text.h"
#include "core/links/http_link.h"

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds probeTimeout = std::chrono::seconds(5);
constexpr std::chrono::milliseconds listTimeout = std::chrono::seconds(30);

void send(const ServerQuery &query, HttpRequest request, std::chrono::milliseconds timeout,
          ServerQuery::Handler handle)
{
    request = requestOver(query.connection, std::move(request));
    request.idleTimeout = timeout;
    auto *stream = new HttpLink(std::move(request), 0, query.context);
    collectReply(stream, query.context, [stream, handle = std::move(handle)](const Reply &reply) {
        stream->deleteLater();
        handle(reply);
    });
    stream->start();
}

} // namespace

void ServerQuery::probe(HttpRequest request, Handler handle) const
{
    // Something that answers every path with an endless stream must not be read for ever.
    request.maxResponseMebibytes = 1;
    send(*this, std::move(request), probeTimeout, std::move(handle));
}

void ServerQuery::ask(HttpRequest request, Handler handle) const
{
    send(*this, std::move(request), listTimeout, std::move(handle));
}

QString textIn(const Json &value)
{
    return QString::fromStdString(toValidUtf8(value.string()));
}

} // namespace sightglass
