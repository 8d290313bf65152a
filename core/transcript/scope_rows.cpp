#include "core/transcript/scope_rows.h"

#include "core/events/extension_events.h"
#include "core/events/state_events.h"

#include <utility>

namespace sightglass {

void ScopeRows::startStep(const Event &event)
{
    const std::string &name = event["stepName"].string();
    const RowId id =
        m_writer.begin({.kind = StepRow{name}, .progress = Progress::Active, .text = name}, event.owner());
    m_steps[{event.owner(), name}] = id;
    m_writer.openStep(id, event.owner());
}

RowId ScopeRows::finishStep(const Event &event)
{
    const auto step = m_steps.find({event.owner(), event["stepName"].string()});
    if (step == m_steps.end())
        return 0;
    const RowId id = step->second;
    m_writer.closeStep(id, event.owner());
    if (const Json &changes = extension::changesIn(event["metadata"]);
        changes.exists() && m_writer.rows().find(id))
        m_writer.rows().edit(id).kind.edit<StepRow>().summary = changes.serialize();
    // One that was closed for the agent stays unsettled until it is known how the run ends.
    if (event.repaired)
        return id;
    m_steps.erase(step);
    m_writer.end(id, Progress::Done);
    return id;
}

void ScopeRows::startSubagent(const Event &event)
{
    const SubagentRow subagent{event["name"].string().empty() ? event.owner() : event["name"].string()};
    const std::string &task = event["description"].string();
    const Row *unannounced = m_writer.rows().find(m_writer.subagentRow(event.owner()));
    if (unannounced && unannounced->progress == Progress::Active) {
        Row &row = m_writer.rows().edit(unannounced->id);
        row.kind = subagent;
        row.text = task;
        return;
    }
    m_subagents.push_back(m_writer.begin({.kind = subagent, .progress = Progress::Active, .text = task},
                                         event["parentSubagentRunId"].string()));
    m_unsettledSubagents.push_back(m_subagents.back());
    m_writer.openSubagent(m_subagents.back(), event.owner());
    if (extension::hasMark(event["metadata"], extension::Mark::IsLane))
        m_writer.keepTogether(m_subagents.back());
}

void ScopeRows::endSubagent(const Event &event)
{
    const RowId id = m_writer.subagentRow(event.owner());
    if (!m_writer.rows().find(id))
        return;
    const bool failed = event.type == EventType::SubagentError;
    const bool stopped = event.repaired || event["outcome"]["type"].is("suspended");
    m_writer.rows().edit(id).kind.edit<SubagentRow>().result = event[failed ? "message" : "result"].toText();
    m_writer.end(id, failed ? Progress::Failed : stopped ? Progress::Stopped : Progress::Done);
}

void ScopeRows::noticeOwner(const Event &event)
{
    if (!event.owner().empty() && event.type != EventType::SubagentStarted
        && !m_writer.subagentRow(event.owner()))
        startSubagent(Event::make(EventType::SubagentStarted, {{"subagentRunId", event.owner()}}));
}

void ScopeRows::settle(const Run &run)
{
    Progress progress = run.outcome == Outcome::Success ? Progress::Done : Progress::Stopped;
    if (run.outcome == Outcome::Error)
        progress = Progress::Failed;
    for (const auto &[key, id] : std::exchange(m_steps, {}))
        m_writer.end(id, progress);
    for (const RowId id : std::exchange(m_unsettledSubagents, {})) {
        if (const Row *row = m_writer.rows().find(id); row && row->progress == Progress::Active)
            m_writer.end(id, progress);
    }
    m_writer.closeScopes();
}

} // namespace sightglass
