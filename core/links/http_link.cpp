#include "core/links/http_link.h"

#include "core/format_message.h"
#include "core/journal/framer.h"
#include "core/json/text.h"
#include "core/links/failure_reason.h"
#include "core/links/safe_request.h"

#include <QNetworkAccessManager>

#include <utility>

namespace sightglass {
namespace {

using Cause = Entry::End::Cause;

constexpr qint64 maxEntryBytes = 256 * 1024;
constexpr size_t mebibyte = 1024 * 1024;
constexpr int maxRedirects = 5;
/// A frame that is too large is skipped, but it is still journalled, so one that never ends must end its
/// link.
constexpr size_t endlessFrameBytes = 2 * maxFrameBytes;

std::atomic<int> openReplies = 0;

Headers headersOf(const QNetworkReply &reply)
{
    Headers headers;
    for (const auto &[name, value] : reply.rawHeaderPairs())
        headers.emplace_back(toValidUtf8(name.toLower().toStdString()), toValidUtf8(value.toStdString()));
    return headers;
}

} // namespace

HttpLink::HttpLink(HttpRequest request, int64_t number, QObject *parent)
    : Link({entryOf(request), request.secrets, request.idleTimeout, request.maxResponseMebibytes}, number,
           parent)
    , m_request(std::move(request))
    , m_manager(new QNetworkAccessManager(this))
{
    if (m_request.body && m_request.secrets)
        m_request.body = m_request.secrets->revealed(std::move(*m_request.body));
}

void HttpLink::connectToPeer()
{
    if (openReplies >= maxOpen && m_redirects == 0)
        return lose(
            Cause::NeverConnected,
            formatMessage(
                tr("Too many streams are open: the limit is %1. Let a run end, or stop one, and try again."),
                maxOpen));
    m_reply = sendOnce(*m_manager, m_request);
    ++openReplies;
    connect(m_reply, &QObject::destroyed, [] { --openReplies; });
    connect(m_reply, &QNetworkReply::metaDataChanged, this, &HttpLink::readOn);
    connect(m_reply, &QNetworkReply::readyRead, this, &HttpLink::readOn);
    connect(m_reply, &QNetworkReply::finished, this, &HttpLink::readOn);
    connect(m_reply, &QNetworkReply::uploadProgress, this, &HttpLink::restartIdleTimer);
}

// Each step reports entries, whose receivers may block or close the link.
void HttpLink::readOn()
{
    // Not even the head, since a redirect would send the request again.
    if (!m_reply || isBlocked())
        return;
    if (m_status == 0)
        readHead();
    if (m_status != 0)
        readBody();
    if (isOpen() && !isBlocked() && m_reply->isFinished())
        reportFinish();
}

void HttpLink::readHead()
{
    const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QUrl location = m_reply->attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
    if (!location.isEmpty()) {
        followRedirect(status, location);
    } else if (status >= 200) {
        m_status = status;
        const std::string mediaType = mediaTypeOf(m_reply->rawHeader("content-type").toStdString());
        m_isEventStream = mediaType == sseMediaType;
        m_isText = mediaType != protobufMediaType;
        restartIdleTimer();
        report(Entry::Response{status, headersOf(*m_reply)});
    }
}

void HttpLink::followRedirect(int status, const QUrl &location)
{
    const Result<QUrl> target = redirectTarget(m_request, status, location);
    if (!target) {
        lose(Cause::Redirected, target.error().message);
    } else if (++m_redirects > maxRedirects) {
        lose(Cause::Redirected, formatMessage(tr("The server redirected more than %1 times."), maxRedirects));
    } else {
        hangUp();
        m_request.url = *target;
        restartIdleTimer();
        connectToPeer();
    }
}

void HttpLink::readBody()
{
    while (isOpen() && !isBlocked()) {
        const QByteArray bytes = m_reply->read(maxEntryBytes);
        if (bytes.isEmpty())
            return;
        if (m_isText)
            noteHeard({bytes.constData(), size_t(bytes.size())});
        else
            restartIdleTimer();
        m_bytesOfFrame = endsAFrame(bytes) ? 0 : m_bytesOfFrame + bytes.size();
        if (m_bytesOfFrame > endlessFrameBytes)
            lose(Cause::TooLarge,
                 formatMessage(tr("The server sent %1 MiB without ending a frame, and the limit is %2 MiB."),
                               endlessFrameBytes / mebibyte, maxFrameBytes / mebibyte));
        else
            report(Entry::Data{bytes.toStdString()});
    }
}

bool HttpLink::endsAFrame(const QByteArray &bytes) const
{
    if (!m_isEventStream)
        return bytes.contains('\n');
    return bytes.contains("\n\n") || bytes.contains("\n\r\n") || bytes.contains("\r\r");
}

void HttpLink::reportFinish()
{
    // Qt also calls an error status an error, with a code above those of the network layer.
    const QNetworkReply::NetworkError error = m_reply->error();
    const bool isErrorStatus = m_status >= 400 && error > QNetworkReply::UnknownNetworkError;
    if (error == QNetworkReply::NoError || isErrorStatus)
        report(Entry::End{});
    else
        report(endAfter({error, m_reply->errorString(), m_request.url, m_status != 0}));
}

void HttpLink::hangUp()
{
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
}

} // namespace sightglass
