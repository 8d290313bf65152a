#include "core/clients/client.h"

#include "core/net/http_stream.h"

#include <algorithm>

namespace sightglass {
namespace {

Headers mergedHeaders(const QList<Header> &chosen, Headers defaults)
{
    Headers headers;
    for (const Header &header : chosen)
        headers.emplace_back(header.name.toLower().toStdString(), header.value.toStdString());
    defaults.emplace_back("user-agent", "Sightglass/" SIGHTGLASS_VERSION);
    for (auto &header : defaults) {
        if (std::ranges::find(headers, header.first, &Headers::value_type::first) == headers.end())
            headers.push_back(std::move(header));
    }
    return headers;
}

} // namespace

void Client::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused)
        return;
    for (HttpStream *stream : findChildren<HttpStream *>(Qt::FindDirectChildrenOnly))
        stream->setPaused(paused);
}

HttpStream *Client::open(HttpRequest request)
{
    request.headers = mergedHeaders(m_connection.headers, std::move(request.headers));
    request.idleTimeout = m_connection.idleTimeout;
    auto *stream = new HttpStream(std::move(request), ++m_lastLink, this);
    connect(stream, &HttpStream::entryMade, this, [this, stream](const Entry &entry) {
        if (!stream->isOpen())
            stream->deleteLater();
        emit entryMade(entry);
    });
    stream->setPaused(m_paused);
    stream->start();
    return stream;
}

} // namespace sightglass
