#include "core/clients/catalogue.h"

#include "core/clients/client.h"
#include "core/json/text.h"
#include "core/net/http_stream.h"

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds probeTimeout = std::chrono::seconds(5);
constexpr std::chrono::milliseconds listTimeout = std::chrono::seconds(30);

void send(const Inquiry &inquiry, HttpRequest request, std::chrono::milliseconds timeout,
          Inquiry::Handler handle)
{
    request = requestOver(inquiry.connection, std::move(request));
    request.idleTimeout = timeout;
    auto *stream = new HttpStream(std::move(request), 0, inquiry.context);
    collectReply(stream, inquiry.context, [stream, handle = std::move(handle)](const Reply &reply) {
        stream->deleteLater();
        handle(reply);
    });
    stream->start();
}

} // namespace

void Inquiry::probe(HttpRequest request, Handler handle) const
{
    // Something that answers every path with an endless stream must not be read for ever.
    request.maxResponseMebibytes = 1;
    send(*this, std::move(request), probeTimeout, std::move(handle));
}

void Inquiry::ask(HttpRequest request, Handler handle) const
{
    send(*this, std::move(request), listTimeout, std::move(handle));
}

const Catalogue &catalogueOf(const Connection &connection)
{
    static constexpr Catalogue none;
    const ProtocolInfo *protocol = protocolInfo(connection.protocol);
    return protocol && protocol->catalogue ? *protocol->catalogue : none;
}

QString textIn(const Json &value)
{
    return QString::fromStdString(toValidUtf8(value.string()));
}

} // namespace sightglass
