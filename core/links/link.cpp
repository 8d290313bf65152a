#include "core/links/link.h"

#include "core/format_message.h"
#include "core/journal/clock.h"

#include <utility>

namespace sightglass {
namespace {

/// After a terminal event: how long a link may be silent, and how long it may go on at all.
constexpr std::chrono::milliseconds silenceAfterEnd = std::chrono::seconds(1);
constexpr std::chrono::milliseconds longestGrace = std::chrono::seconds(5);

template <typename Item>
Item takeFirst(std::deque<Item> &queue)
{
    Item first = std::move(queue.front());
    queue.pop_front();
    return first;
}

size_t dataSizeOf(const Entry::Content &content)
{
    const auto *data = std::get_if<Entry::Data>(&content);
    return data ? data->bytes.size() : 0;
}

bool isPastLimit(size_t bytes, size_t mebibytes)
{
    return mebibytes > 0 && bytes > mebibytes << 20;
}

} // namespace

Link::Link(Setup setup, int64_t number, QObject *parent)
    : QObject(parent)
    , m_setup(std::move(setup))
    , m_number(number)
    , m_masker(m_setup.secrets)
{
    // Qt's own transfer timeout cannot be told from Stop, and throws away what is still unread.
    m_idleTimer.setSingleShot(true);
    connect(&m_idleTimer, &QTimer::timeout, this, &Link::endInSilence);
    m_graceTimer.setSingleShot(true);
    connect(&m_graceTimer, &QTimer::timeout, this, [this] { report(Entry::End{}); });
}

void Link::start()
{
    m_isOpen = true;
    report(std::move(m_setup.request));
    sendWhatWaits();
}

bool Link::send(std::string message)
{
    if (!m_isOpen || !m_setup.isTwoWay)
        return false;
    m_unsent.push_back(m_setup.secrets ? m_setup.secrets->revealed(message) : message);
    report(Entry::Sent{std::move(message)});
    sendWhatWaits();
    return true;
}

void Link::close()
{
    report(Entry::End{Entry::End::How::Closed});
}

void Link::setBlocked(bool blocked)
{
    if (std::exchange(m_isBlocked, blocked) == blocked)
        return;
    restartTimers();
    if (!blocked)
        QMetaObject::invokeMethod(this, &Link::resume, Qt::QueuedConnection);
}

void Link::setAwaitingReply(bool isAwaiting)
{
    if (std::exchange(m_isAwaitingReply, isAwaiting) != isAwaiting)
        restartIdleTimer();
}

void Link::setEndExpected(bool isExpected)
{
    if (std::exchange(m_isEndExpected, isExpected) != isExpected)
        restartTimers();
}

void Link::noteConnected()
{
    m_stage = Stage::Connected;
    restartIdleTimer();
    sendWhatWaits();
}

void Link::noteHeard(std::string_view text)
{
    m_lastHeardKeepAlive = !m_keepAlives.saysSomething(text);
    if (!m_lastHeardKeepAlive || !(m_ignoresKeepAlives || m_isEndExpected))
        restartIdleTimer();
}

void Link::receive(Entry::Content content)
{
    // What is held back counts too, since neither a program nor a WebSocket can be made to wait.
    const size_t total = m_bytesReceived + dataSizeOf(content);
    if (!m_isOpen || (!m_isBlocked && m_unreported.empty()) || isPastLimit(total, m_setup.maxMebibytes))
        return report(std::move(content));
    m_bytesReceived = total;
    m_unreported.push_back(std::move(content));
}

void Link::report(Entry::Content content)
{
    if (!m_isOpen)
        return;
    if (const auto *data = std::get_if<Entry::Data>(&content)) {
        m_bytesReceived += data->bytes.size();
        if (const size_t limit = m_setup.maxMebibytes; isPastLimit(m_bytesReceived, limit))
            return lose(Entry::End::Cause::TooLarge,
                        formatMessage(tr("The response is larger than the limit of %1 MiB."), limit));
    } else if (std::holds_alternative<Entry::End>(content)) {
        m_isOpen = false;
        m_unsent.clear();
        m_unreported.clear();
        restartTimers();
        hangUp();
    }
    for (const Entry &entry : m_masker.take({currentTime(), m_number, std::move(content)}))
        emit entryMade(entry);
}

void Link::lose(Entry::End::Cause cause, std::string reason)
{
    report(Entry::End{Entry::End::How::Lost, std::move(reason), cause});
}

void Link::sendWhatWaits()
{
    if (isFlowing() && m_stage == Stage::Waiting) {
        m_stage = Stage::Connecting;
        restartIdleTimer();
        connectToPeer();
    }
    while (isFlowing() && m_stage == Stage::Connected && !m_unsent.empty()) {
        restartIdleTimer();
        write(takeFirst(m_unsent));
    }
}

// Each step reports entries, whose receivers may block or close the link.
void Link::resume()
{
    sendWhatWaits();
    while (isFlowing() && !m_unreported.empty()) {
        // Reporting counts it again.
        m_bytesReceived -= dataSizeOf(m_unreported.front());
        report(takeFirst(m_unreported));
    }
    if (isFlowing())
        readOn();
}

void Link::restartIdleTimer()
{
    const std::chrono::milliseconds patience = m_isEndExpected ? silenceAfterEnd : m_setup.idleTimeout;
    if (isFlowing() && !m_isAwaitingReply && patience.count() > 0)
        m_idleTimer.start(patience);
    else
        m_idleTimer.stop();
}

void Link::restartTimers()
{
    restartIdleTimer();
    if (isFlowing() && m_isEndExpected)
        m_graceTimer.start(longestGrace);
    else
        m_graceTimer.stop();
}

void Link::endInSilence()
{
    if (m_isEndExpected)
        return report(Entry::End{});
    const QString seconds = QString::number(double(m_setup.idleTimeout.count()) / 1000);
    lose(Entry::End::Cause::TimedOut,
         formatMessage(m_ignoresKeepAlives && m_lastHeardKeepAlive
                           ? tr("The server sent nothing but keep-alives for %1 s.")
                           : tr("The server sent nothing for %1 s."),
                       seconds));
}

} // namespace sightglass
