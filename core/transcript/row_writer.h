#pragma once

#include "core/events/event.h"
#include "core/json/string_map.h"
#include "core/reducers/run.h"
#include "core/transcript/row_list.h"

#include <set>

namespace sightglass {

/// Makes rows, giving each its id and its place in the run's steps and subagents.
///
/// An id is the run's number and a count within the run, so a replay gives the same ids, and two
/// branches share exactly the rows that they have in common.
class RowWriter
{
public:
    RowList &rows() { return m_rows; }
    const RowList &rows() const { return m_rows; }

    /// Applies to the rows made from now on.
    void enter(const Event &event, const Run &run);
    const Event &event() const { return *m_event; }
    bool isOfThisRun(RowId id) const { return runOf(id) == m_runNumber; }
    /// No row has a higher id.
    RowId newestId() const { return m_newestId; }
    /// The rows that a run made and that are still there.
    std::vector<RowId> rowsOfRun(size_t number) const;

    /// A row for something that is happening now: last, timed, and inside what is open for its owner.
    RowId begin(Row row, const std::string &owner = {});
    /// A row for something that is only reported, as a snapshot does.
    RowId insert(Row row, RowId before = 0);
    void end(RowId id, Progress progress);

    void openStep(RowId id, const std::string &owner) { m_openSteps[owner].insert(id); }
    void closeStep(RowId id, const std::string &owner) { m_openSteps[owner].erase(id); }
    void openSubagent(RowId id, const std::string &owner) { m_subagents[owner] = id; }
    /// Its rows then follow one another, in place of standing among those of others that work meanwhile.
    void keepTogether(RowId subagent) { m_laneEnds[subagent] = subagent; }
    RowId subagentRow(const std::string &owner) const;
    void closeScopes();

private:
    RowList m_rows;
    const Event *m_event = nullptr;
    size_t m_runNumber = 0;
    RowId m_newestId = 0;
    std::unordered_map<size_t, RowId> m_counts;
    StringMap<std::set<RowId>> m_openSteps; ///< By owner.
    StringMap<RowId> m_subagents;
    std::unordered_map<RowId, RowId> m_laneEnds; ///< The last row of each subagent that is kept together.
};

} // namespace sightglass
