#include "core/reducers/runs.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

Outcome outcomeOfAbort(const Event &event)
{
    if (event["how"].is(ending::refused))
        return Outcome::Refused;
    return event["how"].is(ending::rejected) ? Outcome::Rejected : Outcome::Truncated;
}

} // namespace

std::string_view nameOf(Outcome outcome)
{
    constexpr auto names =
        std::to_array<std::string_view>({"none", "running", "success", "interrupt", "cancelled", "error",
                                         "rejected", "truncated", "refused"});
    static_assert(names.size() == static_cast<size_t>(Outcome::Refused) + 1);
    return names.at(static_cast<size_t>(outcome));
}

void Runs::apply(const Event &event)
{
    if (event.type == EventType::RunRequested || m_runs.empty()) {
        begin(event, event["parentRunId"]);
        m_awaitsStart = true;
    }
    m_usage.apply(event, m_runs.back());
    switch (event.type) {
    case EventType::RunStarted:
        return start(event);
    case EventType::RunFinished:
        return end(event, outcomeOfFinish(event));
    case EventType::RunError:
        return end(event, Outcome::Error);
    case EventType::RunAborted:
        return end(event, outcomeOfAbort(event));
    case EventType::TextMessageContent:
    case EventType::ReasoningMessageContent:
        // A watched agent's messages come whole, and so do saved ones.
        if (m_runs.back().firstTextAt == 0 && !m_areObserved && !m_runs.back().isRebuilt)
            m_runs.back().firstTextAt = event.at;
        return;
    default:
        m_announcedInterrupt |= event.interrupt.exists();
    }
}

const Run *Runs::find(std::string_view id) const
{
    if (!m_runs.empty() && (m_runs.back().id == id || m_runs.back().key == id))
        return &m_runs.back();
    const size_t *number = lookUp(m_numbers, id);
    return number ? &numbered(*number) : nullptr;
}

Usage Runs::usage() const
{
    Usage total;
    for (const Run &run : m_runs)
        total += run.usage;
    if (!m_usage.costOfThread().empty())
        total.cost = m_usage.costOfThread();
    return total;
}

void Runs::begin(const Event &event, const Json &parentId)
{
    // A parent that is not in this journal cannot be shown, so the run goes on from the one before.
    const Run *parent = parentId.isString() ? find(parentId.string()) : nullptr;
    if (!parent && !m_runs.empty() && !parentId.is(""))
        parent = &m_runs.back();

    if (!m_runs.empty())
        m_numbers[m_runs.back().id] = m_numbers[m_runs.back().key] = m_runs.size();
    const size_t number = m_runs.size() + 1;
    const std::string id =
        event["runId"].isString() ? event["runId"].string() : "run-" + std::to_string(number);
    m_runs.push_back(
        {.number = number,
         .parentNumber = parent ? parent->number : 0,
         .id = id,
         .key = event["key"].isString() ? event["key"].string() : id,
         .parent = parent ? parent->id : parentId.string(),
         .threadId = parent && !event["threadId"].isString() ? parent->threadId : event["threadId"].string(),
         .isObserved = m_areObserved,
         .isRebuilt = event["rebuilt"].isTrue(),
         .startedAt = event.at});
    m_children.at(m_runs.back().parentNumber).push_back(number);
    m_children.emplace_back();
    m_usage.beginRun();
    m_announcedInterrupt = false;
}

void Runs::start(const Event &event)
{
    if (!m_awaitsStart)
        begin(event, event["parentRunId"].is("") ? Json() : event["parentRunId"]);
    m_awaitsStart = false;
    Run &run = m_runs.back();
    run.hasStarted = true;
    run.id = event["runId"].string();
    if (run.parent.empty())
        run.parent = event["parentRunId"].string();
    if (run.startedAt == 0)
        run.startedAt = event.at;
    if (run.threadId.empty())
        run.threadId = event["threadId"].string();
}

void Runs::end(const Event &event, Outcome outcome)
{
    Run &run = m_runs.back();
    m_awaitsStart = false;
    run.outcome = outcome;
    run.endedAt = event.at;
    run.retryAt = event["retryAt"].toDouble().value_or(0);
    run.stoppedByUser = event["how"].is(ending::stopped);
    run.error = run.stoppedByUser ? "" : event["message"].string();
    if (outcome == Outcome::Error && run.error.empty())
        run.error = "The agent reported a failure without saying what it was.";
}

Outcome Runs::outcomeOfFinish(const Event &event) const
{
    const Json &type = event["outcome"]["type"];
    if (type.is("cancelled"))
        return Outcome::Cancelled;
    return type.is("interrupt") || m_announcedInterrupt ? Outcome::Interrupt : Outcome::Success;
}

} // namespace sightglass
