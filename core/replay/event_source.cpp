#include "core/replay/event_source.h"

#include "core/events/observed_events.h"
#include "core/protocols/model_call.h"

namespace sightglass {

EventSource::EventSource(const Protocol &protocol, ProblemLog::Mode mode, Handler handle)
    : m_protocol(&protocol)
    , m_handle(std::move(handle))
    , m_problems(mode)
    , m_checker(m_problems, [this](Event &&event) { deliver(std::move(event)); })
    , m_transformer(protocol.makeTransformer(m_checker))
    , m_runs(protocol.has(Capability::UnaskedRuns))
    , m_isObserved(protocol.has(Capability::UnaskedRuns))
{
    m_problems.setObserver(this);
}

void EventSource::push(const Entry &entry)
{
    m_problems.enterEntry(++m_entryCount);
    if (entry.at > 0) {
        m_at = entry.at;
        m_journalHasTimes = true;
    }
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        m_request = *request;
    } else if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        m_response = *response;
        if (response->status >= 400)
            m_retryAfter = RetryAfter::of(*response, entry.at);
    } else if (const Protocol *successor = protocolTakingOver(entry); successor && awaitsRun()) {
        m_protocol = successor;
        m_transformer = successor->makeTransformer(m_checker);
        return m_transformer->takeOver(entry.link, m_request, m_response);
    }
    m_transformer->push(entry);
}

Result<> EventSource::playAll(const JournalSource &journal)
{
    const Result<> read = journal.forEach([this](const Entry &entry) { push(entry); });
    finish();
    return read;
}

void EventSource::frameEntered(std::string_view bytes, const Json &event)
{
    m_eventsBeforeFrame = m_eventCount;
    if (m_observer)
        m_observer->frameEntered(bytes, event);
}

void EventSource::frameLeft()
{
    m_eventCount = std::max(m_eventCount, m_eventsBeforeFrame + 1);
    if (m_observer)
        m_observer->frameLeft();
}

void EventSource::problemReported(size_t index, const CheckRule &rule)
{
    if (m_observer)
        m_observer->problemReported(index, rule);
}

bool EventSource::awaitsRun() const
{
    const std::vector<Run> &runs = m_runs.all();
    return !runs.empty() && runs.back().outcome == Outcome::Running && !runs.back().hasStarted;
}

void EventSource::deliver(Event &&event)
{
    event.entry = m_entryCount;
    event.at = timeOf(event);
    ++m_eventCount;
    if (m_retryAfter)
        addRetryAfter(event);
    if (event.type == EventType::Custom && m_runs.all().empty())
        return m_handle(event, {.outcome = Outcome::None, .isObserved = m_isObserved});
    m_runs.apply(event);
    // It has the whole history, and no other protocol can take over now.
    if (event.type == EventType::RunStarted)
        m_request = {};
    if (const std::optional<extension::ModelCall> call = modelCallIn(event))
        m_runs.count(*call);
    m_handle(event, m_runs.all().back());
}

double EventSource::timeOf(const Event &event)
{
    if (event.type == EventType::RunRequested)
        m_rebuiltAt = event["rebuilt"].isTrue() ? std::optional(0.0) : std::nullopt;
    // When a saved run was read says nothing of when it happened.
    if (m_rebuiltAt)
        return *m_rebuiltAt = event["timestamp"].toDouble().value_or(*m_rebuiltAt);
    // A bare capture has no times but those that its producer wrote into the events, and a watched agent
    // may have done long ago what is heard of now.
    return m_journalHasTimes && !m_isObserved ? m_at : event["timestamp"].toDouble().value_or(m_at);
}

/// Here no protocol has to carry the header along to wherever it tells of the refusal.
void EventSource::addRetryAfter(Event &event) const
{
    const auto addTo = [&](std::string &text) {
        const bool isOfRefusal = m_retryAfter->isDescribedBy(text);
        if (isOfRefusal)
            text = m_retryAfter->addedTo(text);
        return isOfRefusal;
    };
    if (event.type == EventType::RunAborted) {
        if (Json *message = event.json.edit("message"); message && addTo(message->editString()))
            event.json.set("retryAt", m_retryAfter->until);
    } else if (auto notice = extension::read<extension::Notice>(event); notice && addTo(notice->text)) {
        event.json.set("value", extension::valueOf(*notice));
    } else if (auto link = extension::read<extension::LinkChange>(event); link && addTo(link->reason)) {
        event.json.set("value", extension::valueOf(*link));
    }
}

} // namespace sightglass
