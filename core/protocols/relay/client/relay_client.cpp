#include "core/protocols/relay/client/relay_client.h"

#include "core/clients/settings.h"
#include "core/format_message.h"
#include "core/protocols/relay/relay_transformer.h"

namespace sightglass {
namespace {

constexpr int64_t unknownOffset = -1;
/// A replay can announce many agents at once.
constexpr std::chrono::milliseconds refreshDelay{100};

} // namespace

Result<> RelayClient::send(const History &, const UserMessage &message)
{
    if (const Result<> sendable = checkSendable(message); !sendable)
        return sendable;
    std::string recipient =
        (message.recipient.isEmpty() ? connection().agent : message.recipient).toStdString();
    if (recipient.empty() && m_agents.size() != 1)
        return Error{m_agents.empty() ? formatMessage(QObject::tr("The broker has no agent to send to."))
                                      : formatMessage(QObject::tr(
                                            "The broker has several agents. Name one, or a #channel."))};
    if (recipient.empty())
        recipient = m_agents.front();

    Json body = Json::object({{"from", "human:sightglass"}});
    const Json extraInput = extraInputSetting.valueIn(connection().settings);
    for (const auto &[key, value] : extraInput.members())
        body.set(key, value);
    body.set("to", recipient);
    body.set("text", message.text.toStdString());
    open(m_broker.request({"api", "send"}, body));
    return {};
}

void RelayClient::openLinks()
{
    const Result<relay::BrokerAddress> broker = relay::findBroker(connection().url);
    if (!broker)
        return tryAgainLater(broker.error().message);
    m_broker = *broker;
    m_outputOffsets.clear();
    m_refreshIsComing = false;
    // First, because its refusal says why, which that of a socket does not.
    listAgents([this](const Reply &reply) {
        if (!reply.isOk() || !reply.json()["agents"].isArray())
            tryAgainAfter(reply.status);
        else
            cursor() > 0 ? checkForRestart() : openSocket();
    });
}

void RelayClient::listAgents(const std::function<void(const Reply &)> &then)
{
    fetch(m_broker.request({"api", "spawned"}), [this, then](const Reply &reply) {
        if (const Json listing = reply.json(); listing["agents"].isArray()) {
            m_agents.clear();
            for (const Json &agent : listing["agents"].items())
                m_agents.push_back(agent["name"].string());
        }
        then(reply);
    });
}

// A broker that has restarted numbers its frames afresh, and may already have passed the cursor. It then has
// another frame under that number. The frames are about to come again, so this is not journalled.
void RelayClient::checkForRestart()
{
    const QString query = "sinceSeq=" + QString::number(cursor() - 1);
    QObject *asker = attempt();
    ServerQuery{connection(), asker}.ask(
        m_broker.request({"api", "events", "replay"}, {}, query), [this, asker](const Reply &reply) {
            if (asker != attempt())
                return;
            const Json replay = reply.json();
            const Json &first = replay["events"].at(0);
            if (replay["currentSeq"].toInteger().value_or(cursor()) < cursor()
                || (first["seq"].toInteger() == cursor() && first != m_lastFrame)) {
                m_lastFrame = {};
                note(Entry::GaveUp{formatMessage(QObject::tr("The broker has restarted.")),
                                   std::string(relay::restartCode)});
            }
            openSocket();
        });
}

void RelayClient::openSocket()
{
    const QString query = "sinceSeq=" + QString::number(cursor());
    listenOnSocket(m_broker.request({"ws"}, {}, query), [this](const Entry &entry) {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
            takeFrame(Json::parseOrAbsent(data->bytes));
        } else if (std::holds_alternative<Entry::Response>(entry.content)) {
            noteLive();
            for (const std::string &agent : m_agents)
                askForScreen(agent);
        } else if (std::holds_alternative<Entry::End>(entry.content)) {
            tryAgainLater();
        }
    });
}

void RelayClient::takeFrame(const Json &frame)
{
    const std::string &kind = frame["kind"].string();
    if (kind == "worker_stream")
        return followOutput(frame);
    if (frame["seq"].isNumber() && kind != "replay_gap")
        m_lastFrame = frame;
    if (kind == "replay_gap" || kind == "agent_spawned" || kind == "agent_exited" || kind == "agent_released"
        || kind.starts_with("channel_"))
        refreshAgentsSoon();
}

void RelayClient::followOutput(const Json &frame)
{
    const std::optional<int64_t> end = frame["offset"].toInteger();
    const std::string &agent = frame["name"].string();
    if (!end)
        return;
    const int64_t start = *end - std::ssize(frame["chunk"].string());
    const int64_t expected = std::exchange(m_outputOffsets[agent], *end);
    if (expected != unknownOffset && start > expected)
        askForScreen(agent);
}

void RelayClient::askForScreen(const std::string &agent)
{
    m_outputOffsets.try_emplace(agent, unknownOffset);
    fetch(m_broker.request({"api", "spawned", agent, "snapshot"}, {}, "format=ansi"), [](const Reply &) {});
}

void RelayClient::refreshAgentsSoon()
{
    if (std::exchange(m_refreshIsComing, true))
        return;
    later(refreshDelay, [this] {
        m_refreshIsComing = false;
        listAgents([this](const Reply &) {
            for (const std::string &agent : m_agents) {
                if (!m_outputOffsets.contains(agent))
                    askForScreen(agent);
            }
        });
    });
}

} // namespace sightglass
