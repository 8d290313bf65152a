#include "core/protocols/relay/broker.h"

#include "core/events/rules.h"
#include "core/json/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sightglass::relay {
namespace {

/// The kinds that are followed, and then those that only repeat what another says or concern the broker's own
/// affairs.
constexpr auto knownKinds = std::to_array<std::string_view>({"worker_stream",
                                                             "replay_gap",
                                                             "relay_inbound",
                                                             "agent_spawned",
                                                             "agent_restarted",
                                                             "agent_exited",
                                                             "agent_permanently_dead",
                                                             "agent_released",
                                                             "agent_idle",
                                                             "agent_result",
                                                             "agent_blocked_on_send",
                                                             "agent_context_low",
                                                             "worker_error",
                                                             "acl_denied",
                                                             "relaycast_publish_failed",
                                                             "delivery_queued",
                                                             "delivery_injected",
                                                             "delivery_active",
                                                             "delivery_ack",
                                                             "delivery_failed",
                                                             "message_delivery_confirmed",
                                                             "message_delivery_failed",
                                                             "worker_ready",
                                                             "agent_exit",
                                                             "agent_restarting",
                                                             "agent_pending_drained",
                                                             "agent_inbound_delivery_mode_changed",
                                                             "delivery_verified",
                                                             "delivery_read_ack",
                                                             "delivery_retry",
                                                             "delivery_dropped",
                                                             "dead_letter_added",
                                                             "dead_letter_redelivered",
                                                             "channel_subscribed",
                                                             "channel_unsubscribed",
                                                             "relaycast_published",
                                                             "native_harness_diagnostic"});

} // namespace

bool isKnownKind(const Json &kind)
{
    return isAmong(kind.string(), knownKinds);
}

void Broker::takeFrame(const Json &frame)
{
    const Json &kind = frame["kind"];
    if (!isKnownKind(kind))
        m_out.reportUnused("A frame of the kind " + inQuotes(kind.string()) + " cannot be shown.");
    else if (kind.is("relay_inbound") && !frame["body"].isString())
        m_out.reportUnused("A message of the broker has no text in its body.");
    else if (kind.is("worker_stream") && !frame["chunk"].isString())
        m_out.reportUnused("A frame of terminal output has no text in its chunk.");
    if (kind.is("worker_stream"))
        return m_screens.takeOutput(frame);
    // Its number is the newest, and not its own.
    if (kind.is("replay_gap"))
        return noteGap(frame);
    if (frame["seq"].isNumber())
        m_lastNumberedFrame = frame;

    followAgent(frame);
    followWork(frame);
    if (kind.is("relay_inbound"))
        m_room.hear(frame);
    else if (const std::string failure = m_room.follow(frame); !failure.empty())
        fail(failure);
    settle();
}

void Broker::takeAgents(const Json &agents)
{
    std::set<std::string> gone = m_present;
    for (const Json &agent : agents.items()) {
        gone.erase(agent["name"].string());
        arrive(agent["name"].string(), agent["channels"]);
    }
    for (const std::string &name : gone)
        leave(name, "Gone");
}

void Broker::restart()
{
    m_lastNumberedFrame = {};
    m_screens.endAll();
    m_room.expectNothing();
    // No frame will ever close what the broker before it had open.
    const Json cause = Json::object({{"kind", "broker_restarted"}});
    while (!m_activity.activeAgents().empty())
        changeWork(std::string(m_activity.activeAgents().back()), extension::Work::Forget, cause);
    fail("The broker has restarted.");
    settle();
}

void Broker::settle()
{
    if (!m_activity.activeAgents().empty() || m_room.expectsDelivery())
        return;
    if (m_failure.empty())
        m_out.finishRun();
    else
        m_out.failRun(std::exchange(m_failure, {}), "not-delivered");
}

void Broker::followWork(const Json &frame)
{
    const Json &kind = frame["kind"];
    const std::string &name = frame["name"].string();
    const std::string &deliveryId = frame["delivery_id"].string();
    const std::string &eventId = frame["event_id"].string();
    const std::string &key = deliveryId.empty() ? eventId : deliveryId;
    if (kind.is("delivery_queued") || kind.is("delivery_injected") || kind.is("delivery_active")) {
        changeWork(name, extension::Work::Begin, frame, key);
    } else if (kind.is("delivery_ack")) {
        changeWork(name, extension::Work::Confirm, frame, key);
    } else if (kind.is("delivery_failed") && !eventId.empty()) {
        changeWork(name, extension::Work::Drop, frame, deliveryId);
    } else if (kind.is("relay_inbound")) {
        changeWork(frame["from"].string(), extension::Work::Clear, frame);
    } else if (kind.is("agent_idle") || kind.is("agent_exited") || kind.is("agent_released")) {
        changeWork(name, extension::Work::Clear, Json::object({{"kind", kind}}));
        m_room.expectNothing();
    }
}

void Broker::followAgent(const Json &frame)
{
    const Json &kind = frame["kind"];
    const std::string &name = frame["name"].string();
    const auto notify = [&](const std::string &news) { m_out.say(extension::Notice{name + news}); };
    if (kind.is("agent_spawned")) {
        arrive(name);
        notify(" has started.");
    } else if (kind.is("agent_restarted")) {
        arrive(name);
        notify(" has restarted.");
    } else if (kind.is("agent_exited") || kind.is("agent_permanently_dead") || kind.is("agent_released")) {
        const bool isReleased = kind.is("agent_released");
        const std::string news = isReleased ? " was released" : " has exited";
        leave(name, isReleased ? "Released" : "Exited");
        if (std::ranges::count(m_activity.activeAgents(), name) > 0)
            fail(name + news + " with work in flight.");
        else
            notify(news + '.');
    } else if (kind.is("worker_error")) {
        notify(" reports an error: " + frame["message"].toText());
    } else if (kind.is("agent_result")) {
        notify(" reports a result: " + frame["data"].toText());
    } else if (kind.is("agent_blocked_on_send")) {
        notify(" is blocked while sending a message.");
    } else if (kind.is("agent_context_low")) {
        notify(" is running out of context.");
    } else if (kind.is("acl_denied")) {
        notify(" may not be sent messages by " + frame["sender"].string() + '.');
    } else if (kind.is("relaycast_publish_failed")) {
        m_out.say(extension::Notice{"A message to " + frame["to"].string()
                                    + " was not published: " + frame["reason"].string()});
    }
}

void Broker::noteGap(const Json &gap)
{
    const std::string count = gap["droppedCount"].isNumber() ? gap["droppedCount"].toText() : "some";
    const std::string sentence = "The broker no longer has " + count + " of the events before this point.";
    // To someone who was not there, the start of a long day is no loss.
    if (gap["requestedSinceSeq"].toInteger() != 0 || m_lastNumberedFrame.exists())
        m_out.report(rules::eventsLost, sentence);
    m_out.say(extension::Notice{sentence});
}

void Broker::changeWork(const std::string &agent, extension::Work change, const Json &cause,
                        const std::string &key)
{
    if (agent.empty())
        return;
    const extension::Activity work{agent, change, key, cause["event_id"].string(), cause["kind"].string()};
    m_activity.apply(work);
    if (!m_activity.activeAgents().empty())
        m_out.beginRun();
    m_out.say(work);
}

void Broker::arrive(const std::string &agent, const Json &channels)
{
    if (agent.empty())
        return;
    m_present.insert(agent);
    m_room.addAgent(agent);
    m_out.say(extension::Presence{.agent = agent, .channels = channels});
}

void Broker::leave(const std::string &agent, std::string_view condition)
{
    if (agent.empty())
        return;
    m_present.erase(agent);
    m_screens.end(agent);
    m_out.say(extension::Presence{agent, std::string(condition)});
}

/// The first failure of a run is reported by its ending, and any other at once.
void Broker::fail(const std::string &sentence)
{
    if (m_out.isRunning() && m_failure.empty())
        m_failure = sentence;
    else
        m_out.say(extension::Notice{sentence});
}

} // namespace sightglass::relay
