#include "core/protocols/langgraph/commands.h"

#include "core/events/rules.h"
#include "core/protocols/langgraph/wire.h"

#include <utility>

namespace sightglass::langgraph {
namespace {

using Phase = RunModel::Phase;

std::string keyFor(int64_t link, const Json &commandId = {})
{
    return "link-" + std::to_string(link) + (commandId.exists() ? '-' + commandId.toText() : "");
}

} // namespace

void Commands::takeIntent(const Json &intent, int64_t link)
{
    m_v3.releaseOpening();
    m_run.request(requestInIntent(intent, keyFor(link)));
    m_hasIntent = true;
}

void Commands::giveUp(const Entry::GaveUp &end)
{
    m_link.reset();
    m_v3.releaseOpening();
    m_v3.refuse();
    if (end.byUser)
        m_run.abort({ending::stopped, end.reason});
    else if (m_run.phase() == Phase::Requested && end.code != rules::streamTruncated.id)
        m_run.abort({ending::refused, end.reason, end.code, end.details});
    else
        m_run.abort({ending::truncated, end.reason, std::string(rules::streamTruncated.id), end.details});
}

void Commands::sendCommand(const Json &command, const std::string &threadId, int64_t link)
{
    std::optional<RunRequest> request =
        requestInCommand(command, m_run.waiting(), keyFor(link, command["id"]));
    if (!request)
        return;
    if (request->hasNewMessages() && request->input["answer"].exists() && m_run.phase() == Phase::Idle)
        m_run.output().checker().problems().report(
            rules::messageTakenAsAnswer, "A message was sent on the v3 stream while the thread was paused.");
    propose(std::move(*request), threadId, link);
    m_commandId = command["id"];
    const Json &parameters = command["params"];
    const Json &answer = parameters["responses"].isArray() ? parameters["responses"].at(0) : parameters;
    m_unheardQuestion = m_run.waiting().empty() ? answer["interrupt_id"].string() : "";
    m_v3.awaitReply();
}

void Commands::sendRunRequest(const Json &body, const std::string &threadId, int64_t link)
{
    propose(requestInRunBody(body, keyFor(link)), threadId, link);
    // Its response is the run, so there is no reply to wait for.
    if (m_queued)
        m_run.request(*std::exchange(m_queued, {}));
}

void Commands::propose(RunRequest request, const std::string &threadId, int64_t link)
{
    m_v3.releaseOpening();
    m_link = link;
    m_hasIntent &= m_run.phase() == Phase::Requested;
    request.threadId = threadId;
    if (m_run.phase() == Phase::Running)
        m_queued = std::move(request);
    else if (!m_hasIntent)
        m_run.request(std::move(request));
}

void Commands::takeReply(const Json &reply, int64_t link)
{
    if (m_link != link || (reply["id"].hasValue() && reply["id"] != m_commandId))
        return;
    if (!reply["type"].is("success"))
        return refuse(describeCommandError(reply), link);
    m_link.reset();
    // The run that it was queued behind may have ended meanwhile.
    if (m_queued && m_run.phase() == Phase::Idle)
        m_run.request(*std::exchange(m_queued, {}));
    m_v3.accept({.runId = reply["result"]["run_id"].string(),
                 .openingSeq = openingSeqIn(reply),
                 .willBeNamed = m_hasIntent,
                 .unheardQuestion = m_unheardQuestion,
                 .queued = std::exchange(m_queued, {})});
}

void Commands::refuse(const ResponseEnd &why, int64_t link)
{
    if (m_link != link)
        return;
    m_link.reset();
    m_queued.reset();
    m_v3.refuse();
    if (!m_hasIntent && m_run.phase() == Phase::Requested)
        m_run.abort(why);
}

} // namespace sightglass::langgraph
