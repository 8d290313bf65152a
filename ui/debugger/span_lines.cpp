#include "ui/debugger/span_lines.h"

#include <algorithm>
#include <ranges>

namespace sightglass {

void SpanLines::follow(const std::deque<Span> &spans)
{
    if (spans.size() != m_lineOf.size())
        rebuild(spans);
}

void SpanLines::toggleFold(const std::deque<Span> &spans, uint32_t span)
{
    if (m_folded.erase(span) == 0)
        m_folded.insert(span);
    rebuild(spans);
}

int SpanLines::lineAt(const std::deque<Span> &spans, Position position) const
{
    const auto next = std::ranges::upper_bound(spans, position, {}, &Span::first);
    if (next == spans.begin())
        return -1;
    const Span *span = &*std::prev(next);
    while (span->parent != Span::noParent
           && (m_lineOf[span->index] < 0 || (!span->isOpen && span->last < position)))
        span = &spans[span->parent];
    return m_lineOf[span->index];
}

// A parent begins before its children, so one pass backwards counts the lines, and one forwards places them.
void SpanLines::rebuild(const std::deque<Span> &spans)
{
    std::vector<int> linesBelow(spans.size());
    for (const Span &span : std::views::reverse(spans)) {
        if (span.parent != Span::noParent)
            linesBelow[span.parent] += 1 + (isFolded(span.index) ? 0 : linesBelow[span.index]);
    }
    m_lines.resize(spans.size());
    m_lineOf.assign(spans.size(), -1);
    std::vector<int> nextChild(spans.size());
    int nextRun = 0;
    for (const Span &span : spans) {
        const bool isRun = span.parent == Span::noParent;
        if (!isRun && (m_lineOf[span.parent] < 0 || isFolded(span.parent)))
            continue;
        int &next = isRun ? nextRun : nextChild[span.parent];
        m_lineOf[span.index] = next;
        m_lines[next] = {span.index, uint16_t(isRun ? 0 : m_lines[m_lineOf[span.parent]].depth + 1),
                         linesBelow[span.index] > 0};
        nextChild[span.index] = next + 1;
        next += 1 + (isFolded(span.index) ? 0 : linesBelow[span.index]);
    }
    m_lines.resize(nextRun);
}

} // namespace sightglass
