#include "tests/support/server/scripted_server.h"

namespace sightglass::test {
namespace {

constexpr auto runStarted =
    R"({"type":"RUN_STARTED","threadId":"$THREAD","runId":"$RUN","protocolVersion":"1.0"})";
constexpr auto textStart = R"({"type":"TEXT_MESSAGE_START","messageId":"text-$RUN","role":"assistant"})";
constexpr auto textEnd = R"({"type":"TEXT_MESSAGE_END","messageId":"text-$RUN"})";

std::string textContent(const std::string &text)
{
    return Json::object({{"type", "TEXT_MESSAGE_CONTENT"}, {"messageId", "text-$RUN"}, {"delta", text}})
        .serialize();
}

} // namespace

std::string sse(const std::vector<std::string> &events)
{
    std::string frames;
    for (const std::string &event : events)
        frames.append("data: ").append(event).append("\n\n");
    return frames;
}

Reply unfinishedRun(const std::string &text, Reply::Then then)
{
    return {sse({runStarted, textStart, textContent(text)}), then};
}

Reply runOf(std::vector<std::string> events, const std::string &outcome)
{
    const Json finished = Json::object({{"type", "RUN_FINISHED"},
                                        {"threadId", "$THREAD"},
                                        {"runId", "$RUN"},
                                        {"outcome", Json::parseOrAbsent(outcome)}});
    events.insert(events.begin(), runStarted);
    events.push_back(finished.serialize());
    return {sse(events)};
}

Reply runSaying(const std::string &text)
{
    return runOf({textStart, textContent(text), textEnd});
}

Reply runAsking(const std::vector<std::string> &interruptIds)
{
    const Json schema =
        Json::parseOrAbsent(R"({"type":"object","properties":{"approved":{"type":"boolean"}}})");
    Json interrupts = Json::array();
    for (const std::string &id : interruptIds) {
        interrupts.append(Json::object(
            {{"id", id}, {"reason", "approval"}, {"message", "Go ahead?"}, {"responseSchema", schema}}));
    }
    return runOf({}, Json::object({{"type", "interrupt"}, {"interrupts", interrupts}}).serialize());
}

Reply deflated(Reply reply)
{
    // qCompress() puts the length before a zlib stream.
    reply.body = qCompress(QByteArray::fromStdString(reply.body)).sliced(4).toStdString();
    reply.headers.emplace_back("content-encoding", "deflate");
    return reply;
}

Reply refusal(int status, const std::string &body, const std::string &contentType)
{
    return {.body = body, .status = status, .headers = {{"content-type", contentType}}};
}

ScriptedServer::ScriptedServer(std::deque<Reply> replies)
    : m_replies(std::move(replies))
{
    m_origin = *m_server.listen();
    QObject::connect(&m_server, &LoopbackServer::requestReceived, &m_server,
                     [this](HttpExchange *exchange) { answer(*exchange); });
}

QUrl ScriptedServer::url(const QString &path) const
{
    return m_origin.resolved(QUrl(path));
}

Json ScriptedServer::input(size_t index) const
{
    return index < m_requests.size() ? Json::parseOrAbsent(m_requests[index].body.value_or("")) : Json();
}

void ScriptedServer::answer(HttpExchange &exchange)
{
    static const QStringList probes = {"info",   "list-apps",       "health",
                                       "agents", "agent-card.json", "agent.json"};
    if (exchange.request().method == "GET" && probes.contains(QUrl(exchange.request().url.c_str()).fileName())
        && !m_scriptsDetection) {
        exchange.respond(404, "Not found");
        return;
    }
    // A window asks for them whenever it shows a thread.
    if (exchange.request().url.ends_with("/schemas"))
        return exchange.respond(404, "Not found");
    m_requests.push_back(exchange.request());
    if (m_replies.empty()) {
        exchange.respond(500, "The script has no more replies.");
        return;
    }
    const Reply reply = std::move(m_replies.front());
    m_replies.pop_front();

    if (reply.status != 0) {
        const Json ids = input(m_requests.size() - 1);
        QByteArray body = QByteArray::fromStdString(reply.body);
        body.replace("$THREAD", ids["threadId"].string().c_str());
        body.replace("$RUN", ids["runId"].string().c_str());
        exchange.begin(reply.status, reply.headers);
        exchange.write(body.toStdString());
    }
    if (reply.then == Reply::Then::Hold)
        m_held = &exchange;
    else if (reply.then == Reply::Then::HangUp)
        exchange.hangUp();
    else
        exchange.end();
}

} // namespace sightglass::test
