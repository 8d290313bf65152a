#include "core/transcript/conversation.h"

#include "core/reducers/state.h"

#include <algorithm>
#include <utility>

namespace sightglass {

void Conversation::apply(const Event &event, const Run &run, ProblemLog &problems)
{
    const Reconciliation reconciliation = m_messages.apply(event, problems);
    reduceState(m_state, event, problems);
    m_interrupts.apply(event, run, m_messages, problems);

    m_writer.enter(event, run);
    if (std::exchange(m_runNumber, run.number) != run.number)
        beginRun(event);
    showScopes(event);
    m_messageRows.stream(event);
    if (!reconciliation.listed.empty() || !reconciliation.dropped.empty()) {
        m_messageRows.follow(reconciliation);
        noteFirstMessage();
    }
    if (event.type == EventType::RunRequested)
        showRequest(event);

    if (run.outcome == Outcome::Running)
        return;
    // This is also reached by each event that comes after its run has ended.
    m_messageRows.settle(run);
    m_scopeRows.settle(run);
    if (event.type == EventType::RunFinished || event.type == EventType::RunError
        || event.type == EventType::RunAborted)
        m_endingRows.endRun(event, run, m_interrupts.waiting());
}

void Conversation::beginRun(const Event &event)
{
    m_scopeRows.beginRun();
    m_endingRows.beginRun(event.type == EventType::RunRequested ? event.json : event["input"]);
}

void Conversation::showRequest(const Event &request)
{
    m_lastRequest = request.json;
    const auto newMessages = request["newMessages"].items();
    for (const Json &message : newMessages)
        m_messageRows.showUnsent(message);
    noteFirstMessage();

    m_endingRows.retryUnsent([&](const Row &row) {
        return m_messages.list().find(row.messageId)
            || std::ranges::any_of(newMessages,
                                   [&](const Json &message) { return message["id"].is(row.messageId); });
    });
    for (const Row *row = rows().previous(0);
         row && row->speaker == Speaker::User && m_writer.isOfThisRun(row->id);
         row = rows().previous(row->id))
        m_endingRows.noteSent(row->id);
}

void Conversation::noteFirstMessage()
{
    for (const Row *row = rows().first(); row && m_firstMessage.empty(); row = rows().next(row->id)) {
        if (row->speaker == Speaker::User)
            m_firstMessage = row->text;
    }
}

void Conversation::showScopes(const Event &event)
{
    m_scopeRows.noticeOwner(event);
    switch (event.type) {
    case EventType::StepStarted:
        return m_scopeRows.startStep(event);
    case EventType::StepFinished:
        return m_messageRows.endModelStep(m_scopeRows.finishStep(event));
    case EventType::SubagentStarted:
        return m_scopeRows.startSubagent(event);
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        return m_scopeRows.endSubagent(event);
    default:
        return;
    }
}

} // namespace sightglass
