#include "core/replay/event_source.h"

namespace sightglass {

EventSource::EventSource(const Protocol &protocol, ProblemLog::Mode mode, Handler handle)
    : m_handle(std::move(handle))
    , m_problems(mode)
    , m_checker(m_problems, [this](Event &&event) { deliver(std::move(event)); })
    , m_transformer(protocol.makeTransformer(m_checker))
{
}

void EventSource::push(const Entry &entry)
{
    m_problems.enterEntry(++m_entryCount);
    if (entry.at > 0) {
        m_at = entry.at;
        m_journalHasTimes = true;
    }
    m_transformer->push(entry);
}

void EventSource::deliver(Event &&event)
{
    event.entry = m_entryCount;
    // A bare capture has no times but those that its producer wrote into the events.
    event.at = m_journalHasTimes ? m_at : event["timestamp"].toDouble().value_or(0);
    m_eventCount += event.type <= EventType::Custom ? 1 : 0;
    m_runs.apply(event);
    m_handle(event, m_runs.all().back());
}

} // namespace sightglass
