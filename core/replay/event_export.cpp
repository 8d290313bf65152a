#include "core/replay/event_export.h"

#include <utility>

namespace sightglass {

void EventExport::push(const Event &event)
{
    switch (event.type) {
    case EventType::RunRequested:
        m_awaitsRun = true;
        return;
    case EventType::RunAborted:
        if (!m_awaitsRun)
            m_breakOff = event.json;
        // Nothing has closed what came late, so the run can no longer be said to have finished.
        if (m_hasLateEvents && event["how"].is(ending::rejected))
            std::erase_if(m_endings, [](const Json &each) { return each["type"].is("RUN_FINISHED"); });
        return;
    case EventType::RunStarted:
        endRun();
        m_inRun = m_hasWrittenStart = true;
        m_endedSubagents.clear();
        m_threadId = event["threadId"];
        m_write(event.json);
        for (const Json &early : std::exchange(m_beforeFirstRun, {}))
            m_write(early);
        return;
    case EventType::RunFinished:
        m_endings = {event.json};
        return;
    case EventType::RunError:
        if (m_awaitsRun) {
            // In one stream, a failure that opened its response would be taken for the run's before it.
            const bool follows = m_inRun;
            endRun();
            if (follows)
                startFailedRun();
            m_inRun = true;
        }
        m_endings.push_back(event.json);
        return;
    // An invocation that is reopened stays one, since other clients would refuse its second start.
    case EventType::SubagentStarted:
        if (m_endedSubagents.contains(event.owner()))
            return;
        break;
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        if (!m_endedSubagents.insert(event.owner()).second)
            return;
        break;
    default:
        break;
    }
    if (!m_hasWrittenStart && !m_inRun)
        return m_beforeFirstRun.push_back(event.json);
    if (!m_hasWrittenStart)
        startFailedRun();
    // What comes after a failure may stay open, which a RUN_FINISHED before that failure would not allow.
    if (m_endings.size() > 1)
        m_endings.erase(m_endings.begin());
    m_hasLateEvents = !m_endings.empty();
    m_write(event.json);
}

void EventExport::finish()
{
    for (const Json &ending : std::exchange(m_endings, {}))
        m_write(ending);
    m_hasLateEvents = false;
}

void EventExport::startFailedRun()
{
    m_hasWrittenStart = true;
    m_write(
        Event::make(EventType::RunStarted, {{"threadId", m_threadId}, {"runId", "sightglass-failed"}}).json);
}

void EventExport::endRun()
{
    if (m_inRun && m_endings.empty()) {
        const bool rejected = m_breakOff["how"].is(ending::rejected);
        m_endings.push_back(Event::make(EventType::RunError,
                                        {{"message", m_breakOff["message"].string()},
                                         {"code", rejected ? "sightglass.rejected" : "sightglass.truncated"}})
                                .json);
    }
    finish();
    m_awaitsRun = false;
}

} // namespace sightglass
