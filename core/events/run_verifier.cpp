#include "core/events/run_verifier.h"

#include "core/events/lints.h"
#include "core/json/text.h"

namespace sightglass {

RunVerifier::RunVerifier(ProblemLog &problems, const EventSink &deliver)
    : m_problems(problems)
    , m_deliver(deliver)
    , m_owners(problems)
    , m_items(problems, m_owners, deliver)
    , m_scopes(problems, deliver)
{
}

void RunVerifier::beginResponse(const Event &request)
{
    m_phase = Phase::NotStarted;
    // An empty id asks for a thread that the server has yet to name.
    m_requestedThreadId = request["threadId"].is("") ? Json() : request["threadId"];
    m_requestedRunId = request["runId"];
    if (m_requestedThreadId.isString())
        m_threadId = m_requestedThreadId.string();
}

void RunVerifier::verify(Event &&event)
{
    lintEvent(event, m_problems);
    if (event.type == EventType::RunStarted)
        return startRun(std::move(event));
    if (event.type == EventType::RunError)
        return failRun(std::move(event));

    if (m_phase == Phase::NotStarted)
        startMissingRun(event);
    if (m_phase != Phase::Active)
        reportLateEvent(event);
    if (event.type != EventType::RunFinished)
        verifyContent(std::move(event));
    else if (m_phase == Phase::Active)
        finishRun(std::move(event));
}

void RunVerifier::endResponse()
{
    if (m_phase != Phase::NotStarted && m_requestedRunId.isString() && !m_requestedRunId.is(m_runId)
        && !m_runId.empty()) {
        m_problems.report(rules::runIdMismatch, "Run " + inQuotes(m_requestedRunId.string())
                                                    + " was requested, and " + inQuotes(m_runId) + " came.");
    }
    leaveRun();
    m_runId.clear();
}

void RunVerifier::startRun(Event &&event)
{
    const std::string id = event["runId"].string();
    const bool interrupts = m_phase == Phase::Active;
    if (interrupts) {
        m_problems.report(rules::runAlreadyActive,
                          "RUN_STARTED came while run " + inQuotes(m_runId) + " was active.");
        if (id == m_runId)
            return;
    }
    leaveRun();
    if (interrupts) {
        m_deliver(Event::make(EventType::RunAborted,
                              {{"how", ending::truncated},
                               {"message", "The agent started another run without finishing this one."}}));
    }
    if (!m_usedRunIds.insert(id).second)
        m_problems.report(rules::runIdReused, "Two runs have the id " + inQuotes(id) + ".");
    compareThreadId(event);
    m_phase = Phase::Active;
    m_threadId = event["threadId"].string();
    m_runId = id;
    m_owners.check(event);
    m_deliver(std::move(event));
}

void RunVerifier::finishRun(Event &&event)
{
    if (!event["runId"].is(m_runId)) {
        m_problems.report(rules::runIdMismatch, "Run " + inQuotes(m_runId) + " finished as "
                                                    + inQuotes(event["runId"].string()) + ".");
    }
    compareThreadId(event);
    m_items.closeAll(ItemVerifier::Blame::Producer);
    m_scopes.closeAll();
    m_phase = Phase::Finished;
    m_deliver(std::move(event));
}

void RunVerifier::failRun(Event &&event)
{
    if (m_phase == Phase::Failed)
        return reportLateEvent(event);
    closeLateWork();
    m_phase = Phase::Failed;
    m_deliver(std::move(event));
}

void RunVerifier::verifyContent(Event &&event)
{
    if (!m_scopes.accept(event))
        return;
    // Some models number the calls of each answer from nought.
    if (event.type == EventType::ToolCallStart && m_items.retireCall(event.toolCallId()))
        m_owners.forgetCall(event.toolCallId());
    else if (event.type == EventType::ToolCallResult)
        m_items.noteResult(event.toolCallId());
    m_owners.check(event);
    if (const ItemKind *kind = itemKindOf(event.type))
        m_items.verify(*kind, std::move(event));
    else
        m_deliver(std::move(event));
}

void RunVerifier::startMissingRun(const Event &first)
{
    m_problems.report(rules::runNotStarted,
                      "The response begins with " + std::string(nameOf(first.type)) + ".");
    Event start =
        Event::make(EventType::RunStarted,
                    {{"threadId", m_threadId}, {"runId", obviousValue(EventType::RunStarted, "runId")}});
    start.repaired = true;
    startRun(std::move(start));
}

void RunVerifier::reportLateEvent(const Event &event)
{
    const bool failed = m_phase == Phase::Failed;
    m_problems.report(failed ? rules::eventAfterRunError : rules::eventAfterRunFinished,
                      std::string(nameOf(event.type)) + " came after "
                          + (failed ? "RUN_ERROR." : "RUN_FINISHED."));
}

void RunVerifier::closeLateWork()
{
    if (m_phase == Phase::Finished) {
        m_items.closeAll(ItemVerifier::Blame::Nobody);
        m_scopes.closeAll();
    }
    m_items.releaseArguments();
}

void RunVerifier::leaveRun()
{
    closeLateWork();
    m_items.clear();
    m_scopes.clear();
    m_owners.clear();
}

void RunVerifier::compareThreadId(const Event &event)
{
    if (m_requestedThreadId.isString() && event["threadId"] != m_requestedThreadId) {
        m_problems.report(rules::threadIdMismatch, std::string(nameOf(event.type)) + " names thread "
                                                       + inQuotes(event["threadId"].string())
                                                       + ", which is not the request's.");
    }
}

Json RunVerifier::obviousValue(EventType type, std::string_view member) const
{
    if (member == "threadId")
        return m_threadId;
    if (member == "runId" && m_phase == Phase::Active)
        return m_runId;
    if (member == "runId") {
        const bool isRequested =
            m_requestedRunId.isString() && !m_usedRunIds.contains(m_requestedRunId.string());
        return isRequested ? m_requestedRunId : Json("run-" + std::to_string(m_usedRunIds.size() + 1));
    }
    if (const ItemKind *kind = itemKindOf(type); kind && member == kind->idKey && type != kind->start)
        return m_items.onlyOpenId(*kind);
    if (member == "stepName" && type == EventType::StepFinished)
        return m_scopes.onlyOpenStep();
    if (member == "subagentRunId" && type != EventType::SubagentStarted)
        return m_scopes.onlyActiveSubagent();
    return member == "message" || (member == "name" && type == EventType::SubagentStarted) ? Json("")
                                                                                           : Json();
}

} // namespace sightglass
