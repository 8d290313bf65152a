#pragma once

#include "core/transcript/row.h"
#include "ui/markdown/interaction.h"

namespace sightglass {

class Outline;

struct RowPosition {
    RowId row = 0;
    TextPosition at;
    bool operator==(const RowPosition &) const = default;
};

/// Selected text. Its ends name rows by id, so it survives whatever happens to other rows.
class Selection
{
public:
    explicit Selection(const Outline &outline);

    bool isEmpty() const { return !span(); }
    void begin(RowPosition position) { m_anchor = m_focus = position; }
    void extendTo(RowPosition position);
    void select(RowId row, const TextRange &range);
    void selectAll();
    void clear() { begin({}); }

    std::optional<TextRange> rangeIn(int index) const;
    QString text() const;

private:
    using End = std::pair<int, TextPosition>;

    /// Its ends in reading order, by the indexes of their rows.
    std::optional<std::pair<End, End>> span() const;

    const Outline &m_outline;
    RowPosition m_anchor;
    RowPosition m_focus;
};

} // namespace sightglass
