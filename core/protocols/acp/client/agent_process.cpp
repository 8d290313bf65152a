#include "core/protocols/acp/client/agent_process.h"

#include "core/clients/client.h"
#include "core/format_message.h"
#include "core/links/process_link.h"

#include <utility>

namespace sightglass::acp {
namespace {

/// Long enough for npx to fetch an agent, and short enough to tell of a program that is none.
constexpr std::chrono::milliseconds usualHandshakeLimit = std::chrono::minutes(1);
/// Nothing else bounds the output of a program that only prints.
constexpr size_t mostBytesBeforeHandshake = size_t{1} << 20;
constexpr int methodNotFound = -32601;

} // namespace

AgentProcess::AgentProcess(const Connection &connection, Links &links)
    : QObject(&links)
    , m_links(links)
{
    ProcessRequest request = processRequestOf(connection);
    // Between turns an agent has nothing to say, so silence is judged here.
    const std::chrono::milliseconds limit = std::exchange(request.idleTimeout, {});
    m_link = links.openProcess(request);
    connect(m_link, &Link::entryMade, this, qOverload<const Entry &>(&AgentProcess::take));
    connect(&m_silence, &QTimer::timeout, this, &AgentProcess::losePatience);
    if (limit.count() > 0)
        m_silence.start(limit == defaultIdleTimeout ? usualHandshakeLimit : limit);

    const Json client =
        Json::object({{"name", "sightglass"}, {"title", "Sightglass"}, {"version", SIGHTGLASS_VERSION}});
    const Json capabilities = Json::object({{"session", Json::object({{"notices", Json::object()}})}});
    call(method::initialize,
         Json::object({{"protocolVersion", protocolVersion},
                       {"clientInfo", client},
                       {"clientCapabilities", capabilities}}),
         [this](const Message &response) { finishHandshake(response); });
}

bool AgentProcess::offersForSessions(std::string_view capability) const
{
    return m_description["agentCapabilities"]["sessionCapabilities"][capability].isObject();
}

void AgentProcess::call(std::string_view method, Json params, Handler handle)
{
    m_handlers[++m_lastId] = std::move(handle);
    send({{"id", m_lastId}, {"method", method}, {"params", std::move(params)}});
}

void AgentProcess::notify(std::string_view method, Json params)
{
    send({{"method", method}, {"params", std::move(params)}});
}

void AgentProcess::respond(const Json &id, Json result)
{
    send({{"id", id}, {"result", std::move(result)}});
}

void AgentProcess::setPatience(std::chrono::milliseconds patience)
{
    if (!isReady())
        return;
    if (patience.count() > 0)
        m_silence.start(patience);
    else
        m_silence.stop();
}

void AgentProcess::close()
{
    m_silence.stop();
    if (const QPointer<Link> link = std::exchange(m_link, nullptr)) {
        link->disconnect(this);
        link->close();
    }
    deleteLater();
}

void AgentProcess::send(std::vector<Json::Member> members)
{
    members.insert(members.begin(), Json::Member{"jsonrpc", "2.0"});
    if (m_link)
        m_link->send(Json::object(std::move(members)).serialize() + '\n');
}

void AgentProcess::take(const Entry &entry)
{
    const Framer::Handler read = [this](const Frame &frame) {
        if (const Line line = readLine(frame.data); line.message && m_link)
            take(*line.message);
    };
    if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        m_lines->feed(data->bytes, read);
        m_bytesHeard += data->bytes.size();
        if (m_link && !isReady() && m_bytesHeard > mostBytesBeforeHandshake)
            emit failed({formatMessage(tr("The program has printed more than 1 MiB, and no handshake: check "
                                          "that the command starts it in ACP mode.")),
                         std::string(noAnswerCode)});
    } else if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
        close();
        emit ended(*end);
    }
}

void AgentProcess::take(const Message &message)
{
    if (isReady() && m_silence.isActive())
        m_silence.start();
    if (message.isResponse()) {
        if (const auto waiting = m_handlers.extract(message.id.toInteger().value_or(0)))
            waiting.mapped()(message);
    } else if (message.isRequest() && message.method != method::requestPermission) {
        // Without a response, the turn would hang.
        send({{"id", message.id},
              {"error", Json::object({{"code", methodNotFound}, {"message", "Method not found"}})}});
    } else {
        emit heard(message);
    }
}

void AgentProcess::finishHandshake(const Message &response)
{
    const Json &version = response.result["protocolVersion"];
    if (response.hasFailed()) {
        emit failed(refusalOf(tr("The program has refused the handshake of ACP."), response));
    } else if (version.toInteger() != protocolVersion) {
        emit failed(
            {version.isNumber()
                 ? formatMessage(tr("The agent speaks version %1 of ACP, and Sightglass version %2."),
                                 version.digits(), protocolVersion)
                 : formatMessage(tr("The program speaks JSON-RPC, but not ACP. It may be an MCP server."))});
    } else {
        m_description = response.result;
        m_silence.stop();
        emit becameReady();
    }
}

void AgentProcess::losePatience()
{
    // We are the ones who are behind.
    if (m_links.isBlocked())
        return;
    const QString seconds = QString::number(double(m_silence.interval()) / 1000);
    emit failed({formatMessage(isReady() ? tr("The agent sent nothing for %1 s, so it was ended.")
                                         : tr("The program has not answered the handshake within %1 s: check "
                                              "that the command starts it in ACP mode."),
                               seconds),
                 std::string(noAnswerCode)});
}

Entry::GaveUp refusalOf(const QString &sentence, const Message &response)
{
    return {sentence.toStdString() + ' ' + reasonOf(response.error),
            std::string(response.error["code"].digits()), response.error.serialize(Json::Layout::Indented)};
}

} // namespace sightglass::acp
