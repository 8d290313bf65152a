#include "core/links/http_link.h"

#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/journal/framer.h"
#include "core/json/text.h"
#include "core/links/failure_reason.h"
#include "core/links/masking.h"
#include "core/links/safe_request.h"

#include <QNetworkAccessManager>

#include <utility>

namespace sightglass {
namespace {

using How = Entry::End::How;

constexpr qint64 maxEntryBytes = 256 * 1024;
constexpr size_t mebibyte = 1024 * 1024;
constexpr int maxRedirects = 5;
/// A frame that is too large is skipped, but it is still journalled, so one that never ends must end its
/// link.
constexpr size_t endlessFrameBytes = 2 * maxFrameBytes;
/// After a terminal event: how long a stream may be silent, and how long it may go on at all.
constexpr std::chrono::milliseconds silenceAfterEnd = std::chrono::seconds(1);
constexpr std::chrono::milliseconds longestGrace = std::chrono::seconds(5);

std::atomic<int> openReplies = 0;

Headers headersOf(const QNetworkReply &reply)
{
    Headers headers;
    for (const auto &[name, value] : reply.rawHeaderPairs())
        headers.emplace_back(toValidUtf8(name.toLower().toStdString()), toValidUtf8(value.toStdString()));
    return headers;
}

} // namespace

HttpLink::HttpLink(HttpRequest request, int64_t link, QObject *parent)
    : QObject(parent)
    , m_request(std::move(request))
    , m_link(link)
    , m_manager(new QNetworkAccessManager(this))
    , m_masker(m_request.secrets)
{
    // Qt's own transfer timeout cannot be told from Stop, and throws away what is still unread.
    m_idleTimer.setSingleShot(true);
    connect(&m_idleTimer, &QTimer::timeout, this, &HttpLink::endInSilence);
    m_graceTimer.setSingleShot(true);
    connect(&m_graceTimer, &QTimer::timeout, this, [this] { end(How::Complete); });
}

void HttpLink::start()
{
    m_isOpen = true;
    Entry::Request request = entryOf(m_request);
    if (m_request.body && m_request.secrets)
        m_request.body = m_request.secrets->revealed(std::move(*m_request.body));
    report(std::move(request));
    if (isOpen() && !m_isBlocked && !m_reply)
        send();
}

void HttpLink::close()
{
    end(How::Closed);
}

void HttpLink::setBlocked(bool blocked)
{
    if (std::exchange(m_isBlocked, blocked) == blocked)
        return;
    restartIdleTimer();
    restartGraceTimer();
    if (!blocked)
        QMetaObject::invokeMethod(this, &HttpLink::advance, Qt::QueuedConnection);
}

void HttpLink::setEndExpected(bool isExpected)
{
    if (std::exchange(m_isEndExpected, isExpected) == isExpected)
        return;
    restartIdleTimer();
    restartGraceTimer();
}

void HttpLink::setAwaitingReply(bool isAwaiting)
{
    if (std::exchange(m_isAwaitingReply, isAwaiting) != isAwaiting)
        restartIdleTimer();
}

void HttpLink::send()
{
    if (openReplies >= maxOpen && m_redirects == 0)
        return end(How::Lost, reasonForTooMany(maxOpen));
    m_reply = sendOnce(*m_manager, m_request);
    ++openReplies;
    connect(m_reply, &QObject::destroyed, [] { --openReplies; });
    connect(m_reply, &QNetworkReply::metaDataChanged, this, &HttpLink::advance);
    connect(m_reply, &QNetworkReply::readyRead, this, &HttpLink::advance);
    connect(m_reply, &QNetworkReply::finished, this, &HttpLink::advance);
    connect(m_reply, &QNetworkReply::uploadProgress, this, &HttpLink::restartIdleTimer);
    restartIdleTimer();
}

// Each step reports entries, whose receivers may pause or close the stream.
void HttpLink::advance()
{
    if (isOpen() && !m_isBlocked && !m_reply)
        send();
    if (!m_reply)
        return;
    if (m_status == 0)
        readHead();
    if (m_status != 0)
        readBody();
    if (isOpen() && !m_isBlocked && m_reply->isFinished())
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
        end(How::Lost, target.error().message);
    } else if (++m_redirects > maxRedirects) {
        end(How::Lost, formatMessage(tr("The server redirected more than %1 times."), maxRedirects));
    } else {
        dropReply();
        m_request.url = *target;
        send();
    }
}

void HttpLink::readBody()
{
    while (isOpen() && !m_isBlocked) {
        const QByteArray bytes = m_reply->read(maxEntryBytes);
        if (bytes.isEmpty())
            return;
        m_lastHeardKeepAlive =
            m_isText && !m_keepAlives.saysSomething({bytes.constData(), size_t(bytes.size())});
        if (!m_lastHeardKeepAlive || !(m_ignoresKeepAlives || m_isEndExpected))
            restartIdleTimer();
        m_bytesReceived += bytes.size();
        m_bytesOfFrame = endsAFrame(bytes) ? 0 : m_bytesOfFrame + bytes.size();
        if (m_bytesOfFrame > endlessFrameBytes)
            end(How::Lost,
                formatMessage(tr("The server sent %1 MiB without ending a frame, and the limit is %2 MiB."),
                              endlessFrameBytes / mebibyte, maxFrameBytes / mebibyte));
        else if (const size_t limit = m_request.maxResponseMebibytes; m_bytesReceived > limit * mebibyte)
            end(How::Lost, formatMessage(tr("The response is larger than the limit of %1 MiB."), limit));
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
        end(How::Complete);
    else
        end(How::Lost, reasonFor({error, m_reply->errorString(), m_request.url, m_status != 0}));
}

void HttpLink::restartIdleTimer()
{
    const std::chrono::milliseconds patience = m_isEndExpected ? silenceAfterEnd : m_request.idleTimeout;
    if (isOpen() && !m_isBlocked && !m_isAwaitingReply && patience.count() > 0)
        m_idleTimer.start(patience);
    else
        m_idleTimer.stop();
}

void HttpLink::restartGraceTimer()
{
    if (isOpen() && !m_isBlocked && m_isEndExpected)
        m_graceTimer.start(longestGrace);
    else
        m_graceTimer.stop();
}

void HttpLink::endInSilence()
{
    if (m_isEndExpected)
        return end(How::Complete);
    const QString seconds = QString::number(double(m_request.idleTimeout.count()) / 1000);
    end(How::Lost, formatMessage(m_ignoresKeepAlives && m_lastHeardKeepAlive
                                     ? tr("The server sent nothing but keep-alives for %1 s.")
                                     : tr("The server sent nothing for %1 s."),
                                 seconds));
}

void HttpLink::dropReply()
{
    QNetworkReply *reply = std::exchange(m_reply, nullptr);
    reply->disconnect(this);
    reply->abort();
    reply->deleteLater();
}

void HttpLink::end(How how, std::string reason)
{
    if (!std::exchange(m_isOpen, false))
        return;
    if (m_reply)
        dropReply();
    m_idleTimer.stop();
    m_graceTimer.stop();
    report(Entry::End{how, std::move(reason)});
}

void HttpLink::report(decltype(Entry::content) content)
{
    for (const Entry &entry : m_masker.take({currentTime(), m_link, std::move(content)}))
        emit entryMade(entry);
}

} // namespace sightglass
