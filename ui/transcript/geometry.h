#pragma once

#include "ui/transcript/item_cache.h"
#include "ui/transcript/reading_place.h"

#include <unordered_set>

namespace sightglass {

/// A row on screen.
struct Placement {
    int index = 0;
    RowId id = 0;
    Item *item = nullptr;
    QRect rect; ///< In the viewport.
    int gapAbove = 0;
};

/// Where rows stand. Heights off screen are estimates that change as rows come into view, so the
/// scroll position is kept as a distance from a line of text, and never as a number of pixels.
class Geometry
{
public:
    explicit Geometry(Outline &outline);

    void insertRows(int first, int count);
    /// Call while the model still has them.
    void removeRows(int first, int count);
    void changeRow(int index, RowChange change);
    /// For when rows have been folded away or brought back.
    void updateHiddenRows();
    /// For when the fonts have changed, or nothing is on screen.
    void discardItems();
    void setViewport(int columnLeft, int columnWidth, int height);

    /// A surface's height is that of its widgets, and must be known before anything is anchored to it.
    void measureSurfacesWith(std::function<int(const Row &, int width)> measure)
    {
        m_measureSurface = std::move(measure);
    }

    void scrollBy(int distance);
    void scrollTo(int y);
    void reveal(int index);
    void follow();
    /// Nothing while it follows the end.
    std::optional<ReadingPlace> readingPlace() const;
    void scrollTo(const ReadingPlace &place);
    /// Stops following if the end has left the viewport by the next layout.
    void stay() { m_follows = false; }
    /// While held, it does not follow even at the end.
    void setHeld(bool held);

    /// Measures what is on screen. All that follows describes the last layout.
    void layOut();
    const std::vector<Placement> &placements() const { return m_placements; }
    int scrollY() const { return m_scrollY; }
    int maxScrollY() const;
    QRect column() const { return m_column; }
    /// The room that is always kept under the last row.
    QRect tail() const;

private:
    struct Anchor {
        RowId id = 0;
        int index = 0; ///< Stands in once the row is gone.
        std::optional<TextPosition> line;
        int offset = 0;
    };

    int estimate(int index) const;
    Placement place(int index);
    void refreshKnownRows();
    int wantedScrollY();
    void placeVisibleRows();
    void anchorAtTop();

    Outline &m_outline;
    ItemCache m_items;
    std::function<int(const Row &, int)> m_measureSurface;
    Heights m_heights; ///< Each with the gap above it; 0 for a hidden row.
    std::unordered_set<RowId> m_changedRows;
    std::vector<Placement> m_placements;
    QRect m_column;
    Anchor m_anchor;
    int m_scrollY = 0;
    bool m_follows = true;
    bool m_held = false;
};

} // namespace sightglass
