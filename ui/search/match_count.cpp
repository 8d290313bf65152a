#include "ui/search/match_count.h"

#include "core/transcript/huge_text.h"
#include "core/transcript/searchable_text.h"

#include <algorithm>

namespace sightglass {

MatchCount::MatchCount(QString text)
    : m_text(std::move(text))
{
}

bool MatchCount::advance(const std::vector<Row> &rows)
{
    constexpr size_t bytesAtATime = 1024 * 1024;
    constexpr size_t costOfRow = 100;
    for (size_t read = 0; m_nextRow < rows.size() && !m_text.isEmpty();) {
        if (read > bytesAtATime)
            return false;
        const Row &row = rows[m_nextRow];
        const std::vector<PagedText> huge = hugeTextsOf(row);
        if (m_next.hugeText >= std::ssize(huge)) {
            ++m_nextRow;
            m_next = {};
        } else if (m_next.hugeText < 0) {
            const std::string content = searchableText(row, 0);
            countIn(content, {}, row.id);
            read += content.size() + costOfRow;
            ++m_next.hugeText;
        } else if (const PagedText &text = huge[m_next.hugeText]; m_next.part < partCountOf(text)) {
            const std::string content = partOf(text, m_next.part).read();
            countIn(content, partOf(text, m_next.part + 1).opening(4 * m_text.size()), row.id);
            read += content.size();
            ++m_next.part;
        } else {
            m_next = {.hugeText = m_next.hugeText + 1};
        }
    }
    return true;
}

RowMatch MatchCount::at(qsizetype index) const
{
    if (index < 0 || index >= m_total)
        return {};
    const Group &group = *std::prev(std::ranges::upper_bound(m_groups, index, {}, &Group::countBefore));
    RowMatch match = group.first;
    match.occurrence = int(index - group.countBefore);
    return match;
}

qsizetype MatchCount::indexOf(const RowMatch &match) const
{
    RowMatch first = match;
    first.occurrence = 0;
    const auto group = std::ranges::find(m_groups, first, &Group::first);
    return group == m_groups.end() || match.occurrence >= group->count
             ? -1
             : group->countBefore + match.occurrence;
}

qsizetype MatchCount::firstWhere(const std::function<bool(RowId)> &accepts) const
{
    const auto group =
        std::ranges::find_if(m_groups, [&](const Group &each) { return accepts(each.first.row); });
    return group == m_groups.end() ? -1 : group->countBefore;
}

/// A match may end in `sequel`.
void MatchCount::countIn(const std::string &content, const std::string &sequel, RowId row)
{
    const QString all = QString::fromStdString(content + sequel).simplified();
    const qsizetype end = all.size() - QString::fromStdString(sequel).simplified().size();
    int count = 0;
    for (qsizetype at = all.indexOf(m_text, 0, Qt::CaseInsensitive); at >= 0 && at < end;
         at = all.indexOf(m_text, at + m_text.size(), Qt::CaseInsensitive))
        ++count;
    m_next.row = row;
    if (count > 0)
        m_groups.push_back({m_next, count, std::exchange(m_total, m_total + count)});
}

} // namespace sightglass
