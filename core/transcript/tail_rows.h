#pragma once

#include "core/transcript/row_writer.h"

namespace sightglass {

/// The rows of what has not happened yet, which stay below all that has.
class TailRows
{
public:
    /// In the order in which they stand.
    enum class Rank { Preview, Plan, Outgoing };

    explicit TailRows(RowWriter &writer)
        : m_writer(writer)
    {
    }

    RowId add(Row row, Rank rank);
    void remove(RowId id);
    /// Makes it an ordinary row, after all others that are.
    void release(RowId id);
    /// Puts the rows that were appended behind these in front of them.
    void keepLast();
    /// 0 if there is none.
    RowId first() const { return m_rows.empty() ? 0 : m_rows.front().id; }

private:
    struct Ranked {
        RowId id = 0;
        Rank rank = Rank::Preview;
    };

    void forget(RowId id);

    RowWriter &m_writer;
    std::vector<Ranked> m_rows;
};

} // namespace sightglass
