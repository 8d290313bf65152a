#include "core/transcript/tail_rows.h"

#include <algorithm>

namespace sightglass {

RowId TailRows::add(Row row, Rank rank)
{
    const auto next = std::ranges::upper_bound(m_rows, rank, {}, &Ranked::rank);
    const RowId id = m_writer.insert(std::move(row), next == m_rows.end() ? 0 : next->id);
    m_rows.insert(next, {id, rank});
    return id;
}

void TailRows::remove(RowId id)
{
    forget(id);
    m_writer.rows().remove(id);
}

void TailRows::release(RowId id)
{
    const bool isFirst = id == first();
    forget(id);
    if (!isFirst)
        m_writer.rows().move(id, first());
}

void TailRows::keepLast()
{
    while (const Row *appended = m_rows.empty() ? nullptr : m_writer.rows().next(m_rows.back().id))
        m_writer.rows().move(appended->id, first());
}

void TailRows::forget(RowId id)
{
    std::erase_if(m_rows, [id](const Ranked &each) { return each.id == id; });
}

} // namespace sightglass
