#include "core/protocols/langgraph/client/run_follower.h"

#include "core/format_message.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds firstDelay = 100ms;
/// Long enough for a stream that was opened again to deliver what it had missed.
constexpr std::chrono::milliseconds shortestSilence = 3s;
constexpr std::chrono::milliseconds longestDelay = 15s;
constexpr std::chrono::milliseconds longestOutage = 30s;

} // namespace

RunFollower::RunFollower(Server &server)
    : m_server(server)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &RunFollower::check);
}

void RunFollower::follow(EventLink *link, std::string runId)
{
    m_link = link;
    m_runId = std::move(runId);
    if (link) {
        connect(link, &EventLink::heard, this, &RunFollower::hear);
        // The Python server closes a run stream with no last frame, and so may a proxy in mid-run.
        connect(link, &EventLink::lost, this,
                [this](bool inGoodOrder) { inGoodOrder ? askStatus() : waitToReconnect(); });
        connect(link, &EventLink::refused, this, &RunFollower::waitToReconnect);
        connect(link, &EventLink::opened, this, [this] { emit reconnecting(false); });
    }
    hear();
}

void RunFollower::stopFollowing()
{
    if (m_link)
        m_link->disconnect(this);
    m_link = nullptr;
    m_timer.stop();
    m_isAsking = m_wantsName = false;
    m_server.dropQuestions();
    emit reconnecting(false);
}

void RunFollower::cancel()
{
    const auto failed = [this](const Reply &reply) {
        giveUp({.reason = formatMessage(
                    QObject::tr("Stopped listening, but the run could not be cancelled and may go on. %1"),
                    reply.failure().message),
                .byUser = true});
    };
    if (m_runId.empty()) {
        return m_server.askForRuns([this, failed](const Reply &reply) {
            const Json runs = reply.json();
            m_runId = newestRunIn(runs)["run_id"].string();
            if (m_runId.empty())
                failed(reply);
            else if (isUnderWay(newestRunIn(runs)))
                cancel();
            else
                takeStatus(reply);
        });
    }
    m_server.ask(m_server.request({"runs", m_runId, "cancel"}, Json::object(), "action=interrupt"),
                 [this, failed](const Reply &reply) { reply.isOk() ? hear() : failed(reply); });
}

void RunFollower::hear()
{
    const std::chrono::milliseconds limit = m_server.connection().idleTimeout;
    m_silenceLimit = limit > 0ms ? QDeadlineTimer(limit) : QDeadlineTimer(QDeadlineTimer::Forever);
    m_outageLimit = QDeadlineTimer(QDeadlineTimer::Forever);
    m_delay = firstDelay;
    m_hasJustReopened = false;
    wait();
    emit reconnecting(m_link && !m_link->isOpen());
}

void RunFollower::wait()
{
    const bool isBroken = m_link && !m_link->isOpen();
    m_timer.start(isBroken ? m_delay : std::max(m_delay, shortestSilence));
}

void RunFollower::waitToReconnect()
{
    wait();
    emit reconnecting(true);
}

void RunFollower::check()
{
    m_delay = std::min(m_delay * 2, longestDelay);
    if (m_link && !m_link->isOpen() && !std::exchange(m_hasJustReopened, true)) {
        m_link->reopen();
        return wait();
    }
    m_hasJustReopened = false;
    askStatus();
}

void RunFollower::askName()
{
    m_wantsName = true;
    askStatus();
}

void RunFollower::askStatus()
{
    if (std::exchange(m_isAsking, true))
        return;
    const auto take = [this](const Reply &reply) {
        m_isAsking = false;
        takeStatus(reply);
    };
    if (m_runId.empty())
        m_server.askForRuns(take);
    else
        m_server.ask(m_server.request({"runs", m_runId}), take);
}

void RunFollower::takeStatus(const Reply &reply)
{
    const Json body = reply.json();
    const Json &run = newestRunIn(body);
    if (reply.isNotFound() || (reply.isOk() && body.isArray() && body.size() == 0))
        return giveUp({formatMessage(QObject::tr(
            "The server no longer knows this run. It has restarted, or the run was rolled back."))});
    if (!reply.isOk() || !run["status"].isString()) {
        if (m_outageLimit.isForever())
            m_outageLimit = std::min(QDeadlineTimer(longestOutage), m_silenceLimit);
        if (m_outageLimit.hasExpired())
            return giveUp({formatMessage(QObject::tr("The run was cut short. %1"), reply.failure().message),
                           {},
                           reply.failure().details});
        return waitToReconnect();
    }
    m_runId = run["run_id"].string();
    m_outageLimit = QDeadlineTimer(QDeadlineTimer::Forever);
    if (std::exchange(m_wantsName, false)) {
        wait();
        return emit named();
    }
    if (!isUnderWay(run))
        return emit ended();
    if (m_silenceLimit.hasExpired())
        return giveUp({formatMessage(QObject::tr(
            "The run has sent nothing for too long, though the server says that it is still going."))});
    wait();
    emit reconnecting(m_link && !m_link->isOpen());
}

void RunFollower::giveUp(const Entry::GaveUp &why)
{
    if (m_link)
        m_link->close();
    emit gaveUp(why);
}

} // namespace sightglass::langgraph
