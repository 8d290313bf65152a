#include "core/clients/attached_client.h"

#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/links/http_link.h"
#include "core/surfaces/action.h"
#include "core/transformers/retry_after.h"

#include <QRandomGenerator>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds shortestWait{500};
constexpr std::chrono::milliseconds longestWait = std::chrono::seconds(30);

} // namespace

AttachedClient::AttachedClient()
{
    m_retryTimer.setSingleShot(true);
    connect(&m_retryTimer, &QTimer::timeout, this, &AttachedClient::begin);
}

Result<> AttachedClient::act(const History &history, const a2ui::Action &action)
{
    if (action.payload != action.maskedPayload)
        return Error{formatMessage(
            QObject::tr("All that is said to this agent is recorded, so a password cannot be sent to it."))};
    return Client::act(history, action);
}

void AttachedClient::attach(const Json &bookmark)
{
    dropLinks();
    if (bookmark.exists())
        resumeAt(bookmark);
    m_wait = {};
    begin();
}

void AttachedClient::stop()
{
    dropLinks();
    setReconnecting(false);
}

void AttachedClient::dropLinks()
{
    m_retryTimer.stop();
    m_isLive = false;
    emit droppingLinks();
    // One of its handlers may be what has brought this about.
    if (m_attempt)
        m_attempt.release()->deleteLater();
}

void AttachedClient::later(std::chrono::milliseconds delay, std::function<void()> action)
{
    QTimer::singleShot(delay, attempt(), [this, asker = attempt(), action = std::move(action)] {
        if (asker == attempt())
            action();
    });
}

void AttachedClient::fetch(HttpRequest request, std::function<void(const Reply &)> handle)
{
    HttpLink *stream = open(std::move(request));
    connect(this, &AttachedClient::droppingLinks, stream, &HttpLink::close);
    collectReply(stream, attempt(), std::move(handle));
}

void AttachedClient::listen(HttpRequest request, EntryHandler handle)
{
    follow(open(std::move(request)), std::move(handle));
}

void AttachedClient::listenOnSocket(HttpRequest request, EntryHandler handle)
{
    request = requestOver(connection(), std::move(request));
    // The agents may rest for days, and a socket has its own way to notice a peer that has gone.
    request.idleTimeout = {};
    follow(links().openSocket(std::move(request)), std::move(handle));
}

void AttachedClient::follow(Link *link, EntryHandler handle)
{
    connect(this, &AttachedClient::droppingLinks, link, &Link::close);
    connect(link, &Link::entryMade, attempt(), [handle = std::move(handle)](const Entry &entry) {
        const auto *end = std::get_if<Entry::End>(&entry.content);
        if (!end || end->how != Entry::End::How::Closed)
            handle(entry);
    });
}

void AttachedClient::report(const Entry &entry)
{
    const auto *response = std::get_if<Entry::Response>(&entry.content);
    if (const auto wait = response ? RetryAfter::of(*response, entry.at) : std::nullopt)
        m_retryAt = wait->until;
    Client::report(entry);
}

void AttachedClient::noteLive()
{
    m_isLive = true;
    m_wait = {};
    setReconnecting(false);
}

void AttachedClient::tryAgainLater(const std::string &reason)
{
    if (!reason.empty())
        note(Entry::GaveUp{reason});
    dropLinks();
    m_wait = std::clamp(2 * m_wait, shortestWait, longestWait);
    // Threads that lost one server together should not all come back at once.
    const int jitter = QRandomGenerator::global()->bounded(int(m_wait.count()) / 5);
    constexpr double day = 86'400'000;
    const std::chrono::milliseconds asked(int(std::clamp(m_retryAt - currentTime(), 0.0, day)));
    m_retryTimer.start(std::max(m_wait, asked) + std::chrono::milliseconds(jitter));
    setReconnecting(true);
}

void AttachedClient::tryAgainAfter(int status)
{
    // A key that comes from a folder may be another by the next try.
    const bool isTurnedDown = (status == 401 || status == 403) && !connection().url.isLocalFile();
    isTurnedDown ? stop() : tryAgainLater();
}

Result<> AttachedClient::checkSendable(const UserMessage &message) const
{
    if (!message.attachments.isEmpty())
        return Error{formatMessage(QObject::tr(
            "This agent takes only text and text files. Name the file's path in the message instead."))};
    if (message.text.trimmed().isEmpty())
        return Error{formatMessage(QObject::tr("The message is empty."))};
    if (!m_isLive)
        return Error{
            formatMessage(QObject::tr("There is no connection just now, so the message was not sent."))};
    return {};
}

void AttachedClient::begin()
{
    m_attempt = std::make_unique<QObject>();
    openLinks();
}

} // namespace sightglass
