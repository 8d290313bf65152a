#include "core/links/links.h"

#include "core/journal/clock.h"
#include "core/links/http_link.h"
#include "core/links/process_link.h"
#include "core/links/socket_link.h"

namespace sightglass {

Links::Links()
    : m_secrets(std::make_shared<KnownSecrets>())
{
}

HttpLink *Links::openHttp(HttpRequest request)
{
    request.secrets = m_secrets;
    auto *link = new HttpLink(std::move(request), ++m_lastNumber, this);
    start(link);
    return link;
}

Link *Links::openSocket(HttpRequest request)
{
    request.secrets = m_secrets;
    auto *link = new SocketLink(std::move(request), ++m_lastNumber, this);
    start(link);
    return link;
}

Link *Links::openProcess(const ProcessRequest &request)
{
    auto *link = new ProcessLink(request, m_secrets, ++m_lastNumber, this);
    start(link);
    if (link->isOpen()) {
        auto *errors =
            new FileLink(errorEntryOf(request), m_secrets, request.maxOutputMebibytes, ++m_lastNumber, this);
        link->setErrorLink(errors);
        start(errors);
    }
    return link;
}

FileLink *Links::openFile(const QString &path, Headers headers)
{
    auto *link = new FileLink({std::string(watchMethod), path.toStdString(), std::move(headers)}, m_secrets,
                              0, ++m_lastNumber, this);
    start(link);
    return link;
}

Entry Links::entryOutsideLinks(Entry::Content content)
{
    return Masker(m_secrets).take({currentTime(), ++m_lastNumber, std::move(content)}).back();
}

void Links::setBlocked(bool blocked)
{
    if (std::exchange(m_isBlocked, blocked) == blocked)
        return;
    for (Link *link : std::as_const(m_open))
        link->setBlocked(blocked);
    if (!blocked)
        emit unblocked();
}

void Links::setAwaitingReply(bool isAwaiting)
{
    for (Link *link : std::as_const(m_open))
        link->setAwaitingReply(isAwaiting);
}

void Links::start(Link *link)
{
    m_open.append(link);
    connect(link, &Link::entryMade, this, [this, link](const Entry &entry) {
        if (!link->isOpen() && m_open.removeOne(link))
            link->deleteLater();
        emit entryMade(entry);
    });
    if (m_ignoresKeepAlives)
        link->ignoreKeepAlives();
    link->setBlocked(m_isBlocked);
    link->start();
}

} // namespace sightglass
