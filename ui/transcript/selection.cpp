#include "ui/transcript/selection.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/items/items.h"
#include "ui/transcript/outline.h"

namespace sightglass {

Selection::Selection(const Outline &outline)
    : m_outline(outline)
{
}

void Selection::extendTo(RowPosition position)
{
    if (m_outline.model().indexOf(m_anchor.row) < 0)
        m_anchor = position;
    m_focus = position;
}

void Selection::select(RowId row, const TextRange &range)
{
    m_anchor = {row, range.from};
    m_focus = {row, range.to};
}

void Selection::selectAll()
{
    const TranscriptModel &model = m_outline.model();
    if (model.rowCount() == 0)
        return;
    m_anchor = {model.rowAt(0).id, TextPosition::beforeAll()};
    m_focus = {model.rowAt(model.rowCount() - 1).id, TextPosition::afterAll()};
}

std::optional<TextRange> Selection::rangeIn(int index) const
{
    const auto ends = span();
    if (!ends || index < ends->first.first || index > ends->second.first)
        return {};
    return TextRange{std::max(ends->first, {index, TextPosition::beforeAll()}).second,
                     std::min(ends->second, {index, TextPosition::afterAll()}).second};
}

QString Selection::text() const
{
    const auto ends = span();
    if (!ends)
        return {};
    QStringList rows;
    for (int index = ends->first.first; index <= ends->second.first; ++index) {
        if (!m_outline.isHidden(index))
            rows << makeItem(m_outline.model().rowAt(index), m_outline.presentationOf(index))
                        ->text(*rangeIn(index));
    }
    rows.removeAll(QString());
    return rows.join("\n\n");
}

std::optional<std::pair<Selection::End, Selection::End>> Selection::span() const
{
    if (m_anchor == m_focus)
        return {};
    const End anchor{m_outline.model().indexOf(m_anchor.row), m_anchor.at};
    const End focus{m_outline.model().indexOf(m_focus.row), m_focus.at};
    if (anchor.first < 0 || focus.first < 0)
        return {};
    return std::pair(std::min(anchor, focus), std::max(anchor, focus));
}

} // namespace sightglass
