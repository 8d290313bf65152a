#include "ui/transcript/geometry.h"

#include "core/transcript/huge_text.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/outline.h"

namespace sightglass {
namespace {

constexpr int tailHeight = 40;
/// For the scroll bar, and the button that copies a row.
constexpr int edgeRoom = 44;
constexpr int indent = 24;
constexpr int maxIndents = 4;
// Each pass makes estimates exact, and two or three leave none on screen.
constexpr int maxPasses = 8;

} // namespace

Geometry::Geometry(Outline &outline)
    : m_outline(outline)
    , m_items(outline)
{
}

void Geometry::insertRows(int first, int count)
{
    if (m_anchor.id != 0 && first <= m_anchor.index)
        m_anchor.index += count;
    m_heights.insert(first, count);
    for (int index = first; index < first + count; ++index)
        m_heights.set(index, estimate(index));
}

void Geometry::removeRows(int first, int count)
{
    for (int index = first; index < first + count; ++index)
        m_items.remove(m_outline.model().rowAt(index).id);
    m_placements.clear();
    m_anchor.index -= std::clamp(m_anchor.index - first, 0, count);
    m_heights.remove(first, count);
}

void Geometry::changeRow(int index, RowChange change)
{
    // A card that has been answered no longer stands for the call above it.
    if (index > 0 && m_heights.at(index - 1) == 0)
        m_heights.set(index - 1, estimate(index - 1));
    const RowId id = m_outline.model().rowAt(index).id;
    if (m_items.contains(id)) {
        m_items.noteChange(id, change);
        m_changedRows.insert(id);
    } else {
        m_heights.set(index, estimate(index));
    }
}

void Geometry::updateHiddenRows()
{
    for (int index = 0; index < m_heights.count(); ++index) {
        if (m_heights.at(index) == 0 || m_outline.isHidden(index))
            m_heights.set(index, estimate(index));
    }
}

void Geometry::discardItems()
{
    m_placements.clear();
    m_items.clear();
}

void Geometry::setViewport(int columnLeft, int columnWidth, int height)
{
    m_column = {columnLeft, 0, columnWidth, height};
}

void Geometry::scrollBy(int distance)
{
    m_anchor.offset += distance;
    m_follows = m_follows && distance >= 0;
}

void Geometry::scrollTo(int y)
{
    if (m_heights.count() == 0)
        return;
    const int index = m_heights.indexAt(y);
    m_anchor = {m_outline.model().rowAt(index).id, index, {}, y - m_heights.top(index)};
    m_follows = false;
}

void Geometry::reveal(int index)
{
    const Placement row = place(index);
    const int room = m_column.height() - px(tailHeight);
    if (row.rect.top() >= 0 && row.rect.bottom() < room)
        return;
    const bool showsItsTop = row.rect.top() < 0 || row.rect.height() > room;
    m_anchor = {row.id, index, TextPosition::beforeAll(), showsItsTop ? -px(12) : row.rect.height() - room};
    m_follows = false;
}

void Geometry::follow()
{
    m_follows = true;
    m_held = false;
}

std::optional<ReadingPlace> Geometry::readingPlace() const
{
    if (m_follows || m_anchor.id == 0)
        return std::nullopt;
    return ReadingPlace{m_anchor.id, m_anchor.line.value_or(TextPosition::beforeAll()), m_anchor.offset};
}

void Geometry::scrollTo(const ReadingPlace &place)
{
    if (const int index = m_outline.model().indexOf(place.row); index >= 0) {
        m_anchor = {place.row, index, place.line, place.offset};
        m_follows = false;
    }
}

void Geometry::setHeld(bool held)
{
    m_held = held;
    m_follows = m_follows && !held;
}

void Geometry::layOut()
{
    refreshKnownRows();
    m_scrollY = wantedScrollY();
    placeVisibleRows();
    for (int pass = 1; pass < maxPasses; ++pass) {
        const int wanted = wantedScrollY();
        if (std::exchange(m_scrollY, wanted) == wanted)
            break;
        placeVisibleRows();
    }
    m_follows = m_follows || (!m_held && m_scrollY >= maxScrollY());
    anchorAtTop();
    m_items.trim();
}

int Geometry::maxScrollY() const
{
    return std::max(m_heights.total() + px(tailHeight) - m_column.height(), 0);
}

QRect Geometry::tail() const
{
    return {m_column.left(), m_heights.total() - m_scrollY, m_column.width(), px(tailHeight)};
}

int Geometry::estimate(int index) const
{
    if (m_outline.isHidden(index))
        return 0;
    const Row &row = m_outline.model().rowAt(index);
    if (row.as<SurfaceRow>())
        return px(280);
    return px(48 + (row.as<TextRow>() && !hasHugeText(row) ? int(row.text.size() / 3) : 0));
}

Placement Geometry::place(int index)
{
    const int left = std::min(m_outline.depth(index), maxIndents) * px(indent);
    if (const Row &row = m_outline.model().rowAt(index); row.as<SurfaceRow>())
        m_outline.stateOf(row.id).formHeight = m_measureSurface(row, m_column.width() - left);
    Item &item = m_items.itemAt(index);
    const int gap = m_outline.gapAbove(index);
    item.setWidth(m_column.width() - left, std::max(m_column.left() - px(edgeRoom), 0));
    m_heights.set(index, gap + item.height());
    const QRect rect(m_column.left() + left, m_heights.top(index) + gap - m_scrollY, m_column.width() - left,
                     item.height());
    return {index, m_outline.model().rowAt(index).id, &item, rect, gap};
}

/// Rows with an item know their height better than any estimate, and say where to start looking.
void Geometry::refreshKnownRows()
{
    for (const Placement &placement : m_placements)
        m_changedRows.insert(placement.id);
    for (const RowId id : std::exchange(m_changedRows, {})) {
        const int index = m_outline.model().indexOf(id);
        if (index >= 0 && m_outline.isHidden(index))
            m_heights.set(index, 0);
        else if (index >= 0)
            place(index);
    }
}

int Geometry::wantedScrollY()
{
    if (m_follows || m_heights.count() == 0)
        return maxScrollY();
    const int index = m_outline.model().indexOf(m_anchor.id);
    if (index < 0 || m_outline.isHidden(index))
        return std::min(m_heights.top(index < 0 ? std::min(m_anchor.index, m_heights.count()) : index),
                        maxScrollY());

    int y = m_heights.top(index) + m_anchor.offset;
    if (m_anchor.line) {
        const Placement row = place(index);
        y += row.gapAbove + row.item->topOf(*m_anchor.line);
    }
    return std::clamp(y, 0, maxScrollY());
}

void Geometry::placeVisibleRows()
{
    m_placements.clear();
    const int bottom = m_scrollY + m_column.height();
    int index = m_heights.count() > 0 ? m_heights.indexAt(m_scrollY) : 0;
    for (; index < m_heights.count() && m_heights.top(index) < bottom; ++index) {
        if (m_outline.isHidden(index)) {
            m_heights.set(index, 0);
            continue;
        }
        Placement row = place(index);
        row.item->measure(-row.rect.top(), m_column.height() - row.rect.top());
        row.rect.setHeight(row.item->height());
        m_heights.set(index, row.gapAbove + row.rect.height());
        m_placements.push_back(row);
    }
}

void Geometry::anchorAtTop()
{
    if (m_placements.empty())
        return;
    const Placement &row = m_placements.front();
    const TextPosition line = row.item->positionAt({0, std::min(-row.rect.top(), row.rect.height() - 1)});
    m_anchor = {row.id, row.index, line, -row.rect.top() - row.item->topOf(line)};
}

} // namespace sightglass
