#include "core/protocols/a2a/client/task_follower.h"

#include "core/format_message.h"
#include "core/json/text.h"
#include "core/protocols/a2a/client/requests.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <utility>

namespace sightglass::a2a {
namespace {

using namespace std::chrono_literals;
using How = Entry::End::How;

constexpr std::chrono::milliseconds firstDelay = 100ms;
constexpr std::chrono::milliseconds longestDelay = 5s;
constexpr std::chrono::milliseconds longestOutage = 30s;
constexpr std::chrono::milliseconds longestStop = 5s;
/// A subscription that the server keeps open for this long has an agent behind it.
constexpr std::chrono::milliseconds lastingSubscription = 2s;

} // namespace

TaskFollower::TaskFollower(Endpoint endpoint, TaskProgress progress, std::chrono::milliseconds patience,
                           Open open)
    : m_endpoint(std::move(endpoint))
    , m_progress(std::move(progress))
    , m_patience(patience)
    , m_open(std::move(open))
    , m_delay(firstDelay)
    , m_canSubscribe(m_endpoint.streams)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] { ask(m_next); });
    m_stopTimer.setSingleShot(true);
    connect(&m_stopTimer, &QTimer::timeout, this, &TaskFollower::hangUp);
}

void TaskFollower::send(HttpRequest request)
{
    open(Operation::Send, std::move(request));
}

void TaskFollower::rejoin()
{
    ask(Operation::Get);
}

void TaskFollower::cancel()
{
    m_isStopping = true;
    m_timer.stop();
    m_stopTimer.start(longestStop);
    closeLink();
    ask(Operation::Cancel);
}

void TaskFollower::stop()
{
    if (m_progress.isSettled() || std::exchange(m_isStopping, true))
        hangUp();
    else if (m_progress.taskId().empty())
        m_stopTimer.start(longestStop);
    else
        cancel();
}

void TaskFollower::hangUp()
{
    closeLink();
    if (m_progress.isOver())
        return end();
    end(Entry::GaveUp{
        .reason = formatMessage(tr("Stopped listening, but the task was not cancelled and may go on. %1"),
                                m_whyNotCancelled),
        .byUser = true});
}

void TaskFollower::open(Operation operation, HttpRequest request)
{
    m_operation = operation;
    m_framer = makeTextFramer();
    m_reply = {};
    m_error = {};
    m_updateCount = 0;
    m_age.start();
    m_progress.beginResponse(operation);
    m_link = m_open(std::move(request));
    connect(m_link, &HttpLink::entryMade, this, &TaskFollower::take);
    // Too many links may be open for it even to begin.
    if (!m_link->isOpen())
        QMetaObject::invokeMethod(
            this, [this] { takeEnd({How::Lost, formatMessage(tr("The request could not be sent."))}); },
            Qt::QueuedConnection);
}

void TaskFollower::ask(Operation operation)
{
    open(operation, taskRequest(m_endpoint, operation, m_progress.taskId()));
}

void TaskFollower::askLater(Operation operation)
{
    m_next = operation;
    m_timer.start(std::exchange(m_delay, std::min(m_delay * 3 / 2, longestDelay)));
}

void TaskFollower::take(const Entry &entry)
{
    const auto handle = [this](const Frame &frame) { takeFrame(frame); };
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        m_reply.status = response->status;
        m_reply.headers = response->headers;
    } else if (const auto *how = std::get_if<Entry::End>(&entry.content)) {
        if (m_reply.isOk())
            m_framer->finish(handle);
        takeEnd(*how);
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        m_reply.body += data->bytes.substr(0, longestRefusalBody - m_reply.body.size());
        if (!m_reply.isOk())
            return;
        m_framer->feed(data->bytes, handle);
        m_link->setEndExpected(m_progress.isSettled());
        if (m_progress.hasGap()) {
            m_canSubscribe = m_seemsAbandoned = false;
            closeLink();
            ask(Operation::Get);
        } else if (m_isStopping && m_operation == Operation::Send && !m_progress.isSettled()
                   && !m_progress.taskId().empty()) {
            cancel();
        }
    }
}

void TaskFollower::takeFrame(const Frame &frame)
{
    const Update update = updateIn(Json::parseOrAbsent(toValidUtf8(frame.data)));
    m_progress.take(update);
    if (update.kind == Update::Kind::Error)
        m_error = update.value;
    if (update.kind == Update::Kind::Error || update.kind == Update::Kind::Unknown)
        return;
    ++m_updateCount;
    emit reconnecting(false);
    m_outageLimit = QDeadlineTimer(QDeadlineTimer::Forever);
    if (std::exchange(m_lastUpdate, update.value) != update.value && m_patience > 0ms)
        m_silenceLimit = QDeadlineTimer(m_patience);
}

void TaskFollower::takeEnd(const Entry::End &how)
{
    m_link = nullptr;
    if (!m_reply.isOk() && m_reply.status != 0) {
        if (const Update update = updateIn(m_reply.json()); update.kind == Update::Kind::Error)
            m_error = update.value;
    }
    const bool isStream =
        m_reply.isOk() && mediaTypeOf(headerValue(m_reply.headers, "content-type")) == sseMediaType;
    if (how.how == How::Lost)
        m_reply.loss = how.reason;
    m_progress.endResponse(isStream && how.how == How::Complete);
    if (m_progress.hasBegun() && !m_progress.isOver() && (m_reply.loss || !m_reply.isOk()))
        emit reconnecting(!m_isStopping);

    if (m_progress.isOver() || (m_operation == Operation::Send && !m_progress.hasBegun()))
        end();
    else if (m_isStopping)
        proceedWhileStopping();
    else if (m_operation == Operation::Get)
        proceedAfterReading();
    else if (isStream || m_operation == Operation::Subscribe)
        proceedAfterStream(how);
    else
        askLater(m_canSubscribe ? Operation::Subscribe : Operation::Get);
}

void TaskFollower::proceedAfterStream(const Entry::End &how)
{
    using enum Entry::End::Cause;
    if (how.cause == TimedOut || how.cause == TooLarge || m_progress.taskId().empty())
        return end(Entry::GaveUp{formatMessage(tr("The stream ended before the task did. %1"), how.reason)});
    if (m_operation == Operation::Send) {
        m_seemsAbandoned = how.how == How::Complete;
        return askLater(Operation::Subscribe);
    }
    if (m_updateCount > 1 || m_age.hasExpired(lastingSubscription.count()))
        m_seemsAbandoned = false;
    if (m_updateCount == 0 && how.how == How::Complete && m_reply.status < 500)
        m_canSubscribe = false;
    ask(Operation::Get);
}

void TaskFollower::proceedAfterReading()
{
    if (meansTaskIsGone(m_error))
        return end(Entry::GaveUp{formatMessage(tr("The server no longer has this task, as after a restart.")),
                                 std::string(lostTaskCode)});
    if (m_updateCount == 0) {
        if (m_outageLimit.isForever())
            m_outageLimit = std::min(QDeadlineTimer(longestOutage), m_silenceLimit);
        const bool mayPass = m_reply.loss || m_reply.status >= 500 || m_reply.status == 429;
        if (!mayPass || !m_progress.hasBegun() || m_outageLimit.hasExpired())
            return end(Entry::GaveUp{
                formatMessage(tr("The task could not be rejoined, and may go on. %1"), failure())});
    } else if (m_seemsAbandoned) {
        return end(
            Entry::GaveUp{formatMessage(tr("The agent closed its stream and left the task working. It should "
                                           "end a task with a last status, such as completed."))});
    } else if (m_silenceLimit.hasExpired()) {
        return end(Entry::GaveUp{formatMessage(
            tr("The task has not changed for too long, though the server says that it is still working."))});
    }
    askLater(m_canSubscribe && m_updateCount > 0 ? Operation::Subscribe : Operation::Get);
}

// A task that cannot be cancelled may have just ended, and one that can may take a moment to.
void TaskFollower::proceedWhileStopping()
{
    if (m_operation == Operation::Cancel && m_updateCount == 0) {
        m_whyNotCancelled = failure();
        ask(Operation::Get);
    } else if (m_operation == Operation::Send && !m_progress.taskId().empty()) {
        cancel();
    } else if (m_updateCount > 0 && m_whyNotCancelled.empty() && m_operation != Operation::Send) {
        askLater(Operation::Get);
    } else {
        hangUp();
    }
}

void TaskFollower::closeLink()
{
    if (HttpLink *link = std::exchange(m_link, nullptr)) {
        link->disconnect(this);
        link->close();
    }
}

void TaskFollower::end(const std::optional<Entry::GaveUp> &why)
{
    m_timer.stop();
    m_stopTimer.stop();
    emit reconnecting(false);
    emit ended(why);
}

std::string TaskFollower::failure() const
{
    return m_error.exists() ? errorMessageIn(m_error) : m_reply.failure().message;
}

} // namespace sightglass::a2a
