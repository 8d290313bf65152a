#pragma once

#include "core/events/item_verifier.h"
#include "core/events/owners.h"
#include "core/events/scope_verifier.h"

namespace sightglass {

/// Sees to it that every event of a response lies inside a run, and has the run's content verified.
class RunVerifier
{
public:
    enum class Phase { NotStarted, Active, Finished, Failed };

    RunVerifier(ProblemLog &problems, const EventSink &deliver);

    void beginResponse(const Event &request);
    /// Takes well-formed events with their chunks expanded.
    void verify(Event &&event);
    /// Closes what late events opened, and gives up what was held back.
    void endResponse();

    Phase phase() const { return m_phase; }
    const ItemVerifier &items() const { return m_items; }
    Json obviousValue(EventType type, std::string_view member) const;

private:
    void startRun(Event &&event);
    void finishRun(Event &&event);
    void failRun(Event &&event);
    void verifyContent(Event &&event);
    void startMissingRun(const Event &first);
    void reportLateEvent(const Event &event);
    void closeLateWork();
    void leaveRun();
    void compareThreadId(const Event &event);

    ProblemLog &m_problems;
    EventSink m_deliver;
    Owners m_owners;
    ItemVerifier m_items;
    ScopeVerifier m_scopes;
    Phase m_phase = Phase::NotStarted;
    Json m_requestedThreadId;
    Json m_requestedRunId;
    std::string m_threadId = "thread";
    std::string m_runId;
    StringSet m_usedRunIds;
};

} // namespace sightglass
