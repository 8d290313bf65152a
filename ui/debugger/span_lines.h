#pragma once

#include "core/debugger/spans.h"

#include <deque>
#include <set>

namespace sightglass {

/// Spans as the lines of a tree: each below its parent, and none below one that is folded.
class SpanLines
{
public:
    struct Line {
        uint32_t span = 0;
        uint16_t depth = 0;
        bool hasChildren = false;
    };

    /// `spans` must begin with those that it was given before.
    void follow(const std::deque<Span> &spans);
    void toggleFold(const std::deque<Span> &spans, uint32_t span);
    bool isFolded(uint32_t span) const { return m_folded.contains(span); }

    int count() const { return int(m_lines.size()); }
    const Line &at(int index) const { return m_lines[size_t(index)]; }
    /// The line of the innermost span that lasts through the position, or else of the last to begin before
    /// it; -1 if none has begun.
    int lineAt(const std::deque<Span> &spans, Position position) const;

private:
    void rebuild(const std::deque<Span> &spans);

    std::vector<Line> m_lines;
    std::vector<int> m_lineOf; ///< By span; -1 inside a fold.
    std::set<uint32_t> m_folded;
};

} // namespace sightglass
