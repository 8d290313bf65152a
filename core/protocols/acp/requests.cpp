#include "core/protocols/acp/requests.h"

#include "core/json/text.h"
#include "core/protocols/acp/rules.h"

namespace sightglass::acp {
namespace {

/// For a log that has only what the agent wrote.
std::string_view methodAnsweredBy(const Message &response)
{
    if (response.result["protocolVersion"].exists())
        return method::initialize;
    if (response.result["sessionId"].exists())
        return method::newSession;
    return response.result["stopReason"].exists() || response.hasFailed() ? method::prompt : "";
}

} // namespace

const std::string &Said::sessionId() const
{
    if (request.method == method::newSession)
        return message.result["sessionId"].string();
    return (message.isResponse() ? request : message).params["sessionId"].string();
}

Said Requests::pair(Message message, std::optional<Side> by, ProblemLog &problems)
{
    Said said{by ? *by : senderOf(message), std::move(message)};
    m_hasHeardClient |= said.by == Side::Client;
    if (!said.message.isResponse() && !said.message.isRequest())
        return said;
    const std::string id = said.message.id.serialize();
    const std::string shownId = abbreviated(id, 40);
    if (said.message.isRequest()) {
        if (!openOf(said.by).try_emplace(id, Open{said.message, ++m_count}).second)
            problems.report(rules::rpcIdReused, "Two open requests have the id " + shownId + '.');
    } else if (auto open = openOf(said.by == Side::Client ? Side::Agent : Side::Client).extract(id)) {
        said.request = std::move(open.mapped().request);
    } else if (!m_hasHeardClient) {
        said.request.method = methodAnsweredBy(said.message);
    } else {
        problems.report(rules::rpcResponseUnasked,
                        "A response has the id " + shownId + ", and no open request does."
                            + (said.message.hasFailed() ? " It says: " + reasonOf(said.message.error) : ""));
    }
    return said;
}

Side Requests::senderOf(const Message &message) const
{
    if (!message.isResponse())
        return isAgentsMethod(message.method) ? Side::Agent : Side::Client;
    const std::string id = message.id.serialize();
    const Open *ofClient = lookUp(m_ofClient, id);
    const Open *ofAgent = lookUp(m_ofAgent, id);
    if (!ofClient || !ofAgent)
        return ofAgent ? Side::Client : Side::Agent;
    return ofAgent->order > ofClient->order && !message.result["stopReason"].exists() ? Side::Client
                                                                                      : Side::Agent;
}

} // namespace sightglass::acp
