#include "core/clients/client.h"

#include "core/clients/secrets.h"
#include "core/net/http_stream.h"
#include "core/surfaces/action.h"
#include "core/worded.h"

#include <algorithm>

namespace sightglass {
namespace {

Headers mergedHeaders(const QList<Header> &chosen, Headers defaults)
{
    Headers headers;
    for (const Header &header : chosen)
        headers.emplace_back(header.name.toLower().toStdString(),
                             withEnvironment(header.value).toStdString());
    defaults.emplace_back("user-agent", "Sightglass/" SIGHTGLASS_VERSION);
    for (auto &header : defaults) {
        if (std::ranges::find(headers, header.first, &Headers::value_type::first) == headers.end())
            headers.push_back(std::move(header));
    }
    return headers;
}

} // namespace

HttpRequest requestOver(const Connection &connection, HttpRequest request)
{
    request.headers = mergedHeaders(connection.headers, std::move(request.headers));
    request.idleTimeout = connection.idleTimeout;
    request.caFile = connection.caFile;
    return request;
}

Result<> Client::act(const History &history, const a2ui::Action &action)
{
    const ProtocolInfo *protocol = protocolInfo(m_connection.protocol);
    if (action.payload != action.maskedPayload && protocol && protocol->staysAttached)
        return Error{worded(
            QObject::tr("All that is said to this agent is recorded, so a password cannot be sent to it."))};
    m_secrets.keep(action);
    // A subscription outlasts the runs that it reports.
    for (HttpStream *stream : findChildren<HttpStream *>(Qt::FindDirectChildrenOnly))
        stream->setEchoes(m_secrets.echoes());
    return sendAction(history, action);
}

Result<> Client::sendAction(const History &history, const a2ui::Action &action)
{
    return send(history, {QString::fromStdString(action.maskedPayload.serialize())});
}

Result<> Client::fork(const History &, const TurnStart &, const std::string &)
{
    return Error{worded(QObject::tr("This protocol has no way to start a run from a checkpoint."))};
}

Result<> Client::load(const std::string &)
{
    return Error{worded(QObject::tr("This protocol has no way to read a thread from the server."))};
}

void Client::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused)
        return;
    for (HttpStream *stream : findChildren<HttpStream *>(Qt::FindDirectChildrenOnly))
        stream->setPaused(paused);
    if (!paused)
        emit resumed();
}

void Client::note(decltype(Entry::content) content)
{
    emit entryMade({currentTime(), ++m_lastLink, std::move(content)});
}

HttpStream *Client::open(HttpRequest request, const std::optional<std::string> &parentRun)
{
    m_secrets.revealIn(request);
    auto *stream = new HttpStream(requestOver(m_connection, std::move(request)), ++m_lastLink, this);
    connect(stream, &HttpStream::entryMade, this, [this, stream, parentRun](const Entry &entry) {
        if (!stream->isOpen())
            stream->deleteLater();
        if (parentRun && std::holds_alternative<Entry::Request>(entry.content)) {
            Entry branching = entry;
            std::get<Entry::Request>(branching.content).parentRun = parentRun;
            report(branching);
        } else {
            report(entry);
        }
    });
    stream->setEchoes(m_secrets.echoes());
    stream->setPaused(m_paused);
    stream->start();
    return stream;
}

} // namespace sightglass
