#include "core/protocols/mngr/client/server_client.h"

#include "core/clients/routes.h"
#include "core/links/http_link.h"
#include "core/protocols/mngr/client/agent_name.h"

namespace sightglass::mngr {
namespace {

constexpr int eventsPerPage = 500;

} // namespace

Result<> ServerClient::send(const History &, const UserMessage &message)
{
    if (const QString reason = whyReadOnly(connection()); !reason.isEmpty())
        return Error{reason.toStdString()};
    if (const Result<> sendable = checkSendable(message); !sendable)
        return sendable;
    open(request("message", Json::object({{"message", message.text.toStdString()}})));
    return {};
}

// The server restarts the agent's process, which takes a while and must not be asked for twice.
void ServerClient::interrupt()
{
    if (!m_interruption || !m_interruption->isOpen())
        m_interruption = open(request("interrupt", Json::object()));
}

QString ServerClient::whyReadOnly(const Connection &connection)
{
    return AgentName(connection.agent).subagent.isEmpty()
             ? QString()
             : tr("A subagent takes messages only from its agent.");
}

void ServerClient::resumeAt(const Json &bookmark)
{
    m_count = bookmark["events"]["count"].toInteger().value_or(0);
    m_lastId = bookmark["events"]["lastId"].string();
}

void ServerClient::openLinks()
{
    m_isBetweenFrames = true;
    listen(request("stream"), [this, status = 0](const Entry &entry) mutable {
        if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
            status = response->status;
            m_streamLink = entry.link;
            if (status / 100 != 2)
                return;
            readPage();
            if (AgentName(connection().agent).subagent.isEmpty())
                openActivitySocket();
        } else if (std::holds_alternative<Entry::End>(entry.content)) {
            tryAgainAfter(status);
        }
    });
}

// An idle agent would otherwise wake the replay and the disk for ever, to add nothing.
void ServerClient::report(const Entry &entry)
{
    const auto *data = std::get_if<Entry::Data>(&entry.content);
    if (data && entry.link == m_streamLink) {
        if (m_isBetweenFrames && data->bytes == ": keepalive\n\n")
            return;
        m_isBetweenFrames = data->bytes.ends_with("\n\n");
    }
    AttachedClient::report(entry);
}

HttpRequest ServerClient::request(const std::string &route, const Json &body, const QString &query) const
{
    const AgentName agent(connection().agent);
    std::vector<std::string> segments{"api", "agents", agent.id.toStdString()};
    if (!agent.subagent.isEmpty())
        segments.insert(segments.end(), {"subagents", agent.subagent.toStdString()});
    segments.push_back(route);
    return requestFor(connection().url, segments, body, query);
}

// The transcript goes on without it, so it is mended by itself.
void ServerClient::openActivitySocket()
{
    using namespace std::chrono_literals;
    listenOnSocket(requestFor(connection().url, {"api", "ws"}),
                   [this, wait = 30s](const Entry &entry) mutable {
                       if (std::holds_alternative<Entry::Response>(entry.content))
                           wait = 1s;
                       else if (std::holds_alternative<Entry::End>(entry.content))
                           later(wait, [this] { openActivitySocket(); });
                   });
}

// Each page begins with the last event that is known, which shows whether the transcript is still the same.
void ServerClient::readPage()
{
    const QString query =
        QString("offset=%1&limit=%2").arg(std::max<int64_t>(0, m_count - 1)).arg(eventsPerPage);
    fetch(request("events", {}, query), [this](const Reply &reply) {
        if (const Json page = reply.json(); reply.isOk() && page["events"].isArray())
            takePage(page);
        else
            tryAgainAfter(reply.status);
    });
}

void ServerClient::takePage(const Json &page)
{
    const auto events = page["events"].items();
    const int64_t offset = page["offset"].toInteger().value_or(0);
    const bool continues = m_count == 0 || offset == 0 || page["events"].at(0)["event_id"].is(m_lastId);
    const int64_t known = std::exchange(m_count, continues ? offset + std::ssize(events) : 0);
    m_lastId = events.empty() ? std::string() : events.back()["event_id"].string();
    if (!continues || (m_count > known && m_count < page["total"].toInteger().value_or(0)))
        readPage();
    else
        noteLive();
}

} // namespace sightglass::mngr
