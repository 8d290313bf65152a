#pragma once

#include "core/transcript/row_writer.h"

#include <map>

namespace sightglass {

/// The rows of steps and subagents, which other rows lie in.
class ScopeRows
{
public:
    explicit ScopeRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    void startStep(const Event &event);
    /// Returns the step's row.
    RowId finishStep(const Event &event);
    void startSubagent(const Event &event);
    void endSubagent(const Event &event);
    /// A subagent need not be announced; its first event then gives it a row.
    void noticeOwner(const Event &event);

    void beginRun() { m_subagents.clear(); }
    void settle(const Run &run);
    const std::vector<RowId> &subagentsOfRun() const { return m_subagents; }

private:
    RowWriter &m_writer;
    std::map<std::pair<std::string, std::string>, RowId> m_steps;
    std::vector<RowId> m_subagents;
    std::vector<RowId> m_unsettledSubagents;
};

} // namespace sightglass
