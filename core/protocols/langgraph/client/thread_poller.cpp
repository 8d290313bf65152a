#include "core/protocols/langgraph/client/thread_poller.h"

#include "core/clients/client.h"
#include "core/clients/routes.h"
#include "core/clients/secrets.h"
#include "core/journal/clock.h"
#include "core/links/http_link.h"
#include "core/protocols/langgraph/wire.h"

#include <QDateTime>

namespace sightglass::langgraph {
namespace {

constexpr size_t pageSize = 100;
constexpr size_t mostRecentThreads = 500;
constexpr size_t mostInterruptedThreads = 5000;
constexpr std::chrono::seconds timeout{30};

Json listQuery()
{
    return Json::object({{"limit", pageSize},
                         {"sort_by", "updated_at"},
                         {"sort_order", "desc"},
                         {"select", Json::array({"thread_id", "status", "updated_at", "metadata"})}});
}

std::string versionOf(const Json &listed)
{
    return listed["updated_at"].string() + listed["status"].string();
}

WatchedThread describe(const Json &listed)
{
    const Json &metadata = listed["metadata"];
    const QDateTime updated =
        QDateTime::fromString(QString::fromStdString(listed["updated_at"].string()), Qt::ISODateWithMs);
    return {.id = listed["thread_id"].string(),
            .agent = QString::fromStdString(either(metadata, "graph_id", "assistant_id").string()),
            .updatedAt = updated.isValid() ? double(updated.toMSecsSinceEpoch()) : currentTime()};
}

} // namespace

ThreadPoller::ThreadPoller(Connection connection, WatchPace pace)
    : m_connection(std::move(connection))
    , m_pace(pace)
    , m_interval(pace.shortest)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ThreadPoller::look);
}

void ThreadPoller::start(const std::vector<std::string> &waiting)
{
    m_waiting = {waiting.begin(), waiting.end()};
    m_timer.start(0);
}

void ThreadPoller::look()
{
    if (const Result<> usable = checkCredentials(m_connection); !usable)
        return rest(QString::fromStdString(usable.error().message));
    m_steps.emplace_back([this] { search(listQuery(), 0, mostRecentThreads); });
    if (m_isCatchingUp) {
        Json interrupted = listQuery();
        interrupted.set("status", "interrupted");
        m_steps.emplace_back([this, interrupted] { search(interrupted, 0, mostInterruptedThreads); });
    }
    m_steps.emplace_back([this] { checkWaiting(); });
    takeNextStep();
}

void ThreadPoller::search(Json query, size_t offset, size_t most)
{
    query.set("offset", offset);
    ask(requestFor(m_connection.url, {"threads", "search"}, query),
        [=, this](const Reply &reply, const Journal &) {
            const Json page = reply.json();
            if (!reply.isOk() || !page.isArray())
                return rest(QString::fromStdString(reply.failure().message));
            bool oldestHasChanged = false;
            for (const Json &thread : page.items())
                oldestHasChanged = noteListed(thread);
            if (page.size() >= pageSize && offset + pageSize < most && (oldestHasChanged || m_isCatchingUp))
                m_steps.emplace_front([=, this] { search(query, offset + pageSize, most); });
            takeNextStep();
        });
}

bool ThreadPoller::noteListed(const Json &thread)
{
    const std::string &id = thread["thread_id"].string();
    if (id.empty() || m_versions[id] == versionOf(thread))
        return false;
    m_foundNews = true;
    if (m_queued.insert(id).second)
        m_steps.emplace_back([this, thread] { readState(thread); });
    return true;
}

// A thread that has been deleted is in no list of changes. Many waiting threads take turns.
void ThreadPoller::checkWaiting()
{
    Json ids = Json::array();
    auto next = m_waiting.upper_bound(m_lastChecked);
    for (; next != m_waiting.end() && ids.size() < pageSize; ++next)
        ids.append(*next);
    m_lastChecked = next == m_waiting.end() ? "" : ids.items().back().string();
    if (ids.size() == 0)
        return takeNextStep();
    Json query = listQuery();
    query.set("ids", ids);
    ask(requestFor(m_connection.url, {"threads", "search"}, query), [this, ids](const Reply &reply,
                                                                                const Journal &) {
        const Json page = reply.json();
        if (!reply.isOk() || !page.isArray())
            return rest(QString::fromStdString(reply.failure().message));
        for (const Json &id : ids.items()) {
            const auto listed =
                std::ranges::find_if(page.items(), [&](const Json &each) { return each["thread_id"] == id; });
            if (listed != page.items().end())
                noteListed(*listed);
            else
                m_steps.emplace_back([this, id] { readState(Json::object({{"thread_id", id}})); });
        }
        takeNextStep();
    });
}

void ThreadPoller::readState(const Json &listed)
{
    const std::string &id = listed["thread_id"].string();
    // The state of a busy thread may still show the pause that it has just left.
    if (listed["status"].is("busy") && !m_waiting.contains(id))
        return report(listed, {});
    ask(requestFor(m_connection.url, {"threads", id, "state"}),
        [this, listed](const Reply &reply, Journal journal) {
            if (!reply.isOk())
                return reply.isNotFound() ? report(listed, {}, true) : passOver(listed, reply);
            if (const Json state = reply.json(); isBetweenSteps(state))
                readRuns(listed, std::move(journal));
            else
                report(listed, pendingInterruptsIn(state).empty() ? Journal() : std::move(journal));
        });
}

// A run that was cancelled, or is still going, leaves the same state as one that has reached a breakpoint.
void ThreadPoller::readRuns(const Json &listed, Journal state)
{
    ask(requestFor(m_connection.url, {"threads", listed["thread_id"].string(), "runs"}, {}, "limit=1000"),
        [this, listed, state = std::move(state)](const Reply &reply, const Journal &) {
            if (!reply.isOk())
                return passOver(listed, reply);
            report(listed, newestRunIn(reply.json())["status"].is("success") ? state : Journal());
        });
}

void ThreadPoller::report(const Json &listed, Journal journal, bool isGone)
{
    WatchedThread thread = describe(listed);
    m_versions[thread.id] = versionOf(listed);
    if (journal.empty())
        m_waiting.erase(thread.id);
    else
        m_waiting.insert(thread.id);
    thread.journal = std::move(journal);
    thread.isGone = isGone;
    emit threadSeen(thread);
    QMetaObject::invokeMethod(this, &ThreadPoller::takeNextStep, Qt::QueuedConnection);
}

void ThreadPoller::passOver(const Json &listed, const Reply &reply)
{
    constexpr int tooManyRequests = 429;
    constexpr int firstGatewayError = 502;
    if (reply.loss || reply.status == tooManyRequests || reply.status >= firstGatewayError)
        return rest(QString::fromStdString(reply.failure().message));
    // One thread that cannot be read, as when its graph is gone, must not hide the others.
    m_versions[listed["thread_id"].string()] = versionOf(listed);
    takeNextStep();
}

void ThreadPoller::ask(HttpRequest request, std::function<void(const Reply &, Journal)> handle)
{
    request = requestOver(m_connection, std::move(request));
    request.idleTimeout = timeout;
    auto *stream = new HttpLink(std::move(request), 1, this);
    auto journal = std::make_shared<Journal>();
    connect(stream, &HttpLink::entryMade, this, [journal](const Entry &entry) { journal->push_back(entry); });
    collectReply(stream, this, [stream, journal, handle = std::move(handle)](const Reply &reply) {
        stream->deleteLater();
        handle(reply, std::move(*journal));
    });
    stream->start();
}

void ThreadPoller::takeNextStep()
{
    if (m_steps.empty())
        return rest({});
    const std::function<void()> step = std::move(m_steps.front());
    m_steps.pop_front();
    step();
}

void ThreadPoller::rest(const QString &trouble)
{
    m_steps.clear();
    m_queued.clear();
    m_isCatchingUp = !trouble.isEmpty();
    const auto longest = m_isCatchingUp ? m_pace.longestWhileFailing : m_pace.longest;
    const bool isLively = std::exchange(m_foundNews, false) && !m_isCatchingUp;
    m_interval = isLively ? m_pace.shortest : std::min(m_interval * 2, longest);
    m_timer.start(m_interval);
    emit looked(trouble);
}

} // namespace sightglass::langgraph
