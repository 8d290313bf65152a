#pragma once

#include "core/transcript/row_writer.h"

namespace sightglass {

/// Marks the checkpoints that lie between two messages of one run. The first and the last of a run get
/// no row: starting from those is regenerating and sending.
class CheckpointRows
{
public:
    explicit CheckpointRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    /// Comes after a step has got its row.
    void apply(const Event &event);
    /// The id of the newest checkpoint, marked or not.
    const std::string &latest() const { return m_latest; }

private:
    RowWriter &m_writer;
    std::string m_latest;
    bool m_hasOutput = false; ///< The run has said or done something since the last checkpoint.
    std::string m_unmarked; ///< It gets a row, in front of the next step, once the run says or does more.
    RowId m_nextStep = 0;
};

} // namespace sightglass
