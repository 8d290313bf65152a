#include "core/transcript/row_writer.h"

namespace sightglass {

void RowWriter::enter(const Event &event, const Run &run)
{
    m_event = &event;
    m_runNumber = run.number;
}

std::vector<RowId> RowWriter::rowsOfRun(size_t number) const
{
    std::vector<RowId> ids;
    const auto count = m_counts.find(number);
    for (RowId each = 1; count != m_counts.end() && each <= count->second; ++each) {
        if (const Row *row = m_rows.find(RowId{number} << rowCountBits | each))
            ids.push_back(row->id);
    }
    return ids;
}

RowId RowWriter::begin(Row row, const std::string &owner)
{
    row.startedAt = m_event->at;
    row.subagent = subagentRow(owner);
    const std::set<RowId> *steps = lookUp(m_openSteps, owner);
    const Row *subagent = m_rows.find(row.subagent);
    // Steps overlap freely, so one that opens during another is not inside it.
    if (steps && !steps->empty() && !row.as<StepRow>())
        row.step = *steps->rbegin();
    else if (subagent)
        row.step = subagent->step;
    const auto lane = m_laneEnds.find(row.subagent);
    if (lane == m_laneEnds.end() || !m_rows.find(lane->second))
        return insert(std::move(row));
    const Row *behind = m_rows.next(lane->second);
    lane->second = insert(std::move(row), behind ? behind->id : 0);
    return lane->second;
}

RowId RowWriter::insert(Row row, RowId before)
{
    const RowId id = RowId{m_runNumber} << rowCountBits | ++m_counts[m_runNumber];
    row.id = m_newestId = id;
    row.entry = m_event->entry;
    m_rows.insert(std::move(row), before);
    return id;
}

void RowWriter::end(RowId id, Progress progress)
{
    if (!m_rows.find(id))
        return;
    Row &row = m_rows.edit(id);
    row.progress = progress;
    row.text.seal();
    row.endedAt = row.startedAt > 0 ? m_event->at : 0;
}

RowId RowWriter::subagentRow(const std::string &owner) const
{
    const RowId *id = owner.empty() ? nullptr : lookUp(m_subagents, owner);
    return id ? *id : 0;
}

void RowWriter::closeScopes()
{
    m_openSteps.clear();
    m_subagents.clear();
    m_laneEnds.clear();
}

} // namespace sightglass
