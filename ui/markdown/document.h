#pragma once

#include "ui/markdown/block_layout.h"
#include "ui/markdown/markdown_stream.h"

#include <algorithm>
#include <memory>

namespace sightglass {

/// Blocks one under another. Its height is exact where it has been measured and estimated elsewhere.
/// It keeps the fonts of the theme that it was made under.
class Document
{
public:
    explicit Document(Type prose = Type::Prose);

    bool isEmpty() const { return m_blocks.empty(); }
    int blockCount() const { return int(m_blocks.size()); }
    const Block &blockAt(int index) const { return m_blocks[index]->block(); }
    /// Keeps the layout of what has not changed.
    void apply(MarkdownStream::Edit edit);
    void setBlocks(std::vector<Block> blocks);

    /// Lets the reader fold, wrap and save, and draws diagrams. Without this it hides nothing, as befits a
    /// request that is to be approved. `unfoldsAll` opens what would start folded.
    void offerTools(const Toggles &toggles, bool unfoldsAll);
    /// Whether a fold can hide some of that block.
    bool canFoldAway(int index) const;
    /// What the buttons of the block do, or else those of the first one in view that has any.
    std::vector<Hotspot> commandsOf(int index) const;

    void setWidth(int width);
    /// Code, tables and diagrams may reach this far beyond either side.
    void setSideRoom(int room) { m_sideRoom = room; }
    /// Of the widest block between `top` and `bottom`.
    int rightEdge(int top, int bottom) const;
    int height() const { return m_heights.total(); }
    /// Whether any block has more lines than it shows.
    bool isCut() const { return std::ranges::any_of(m_blocks, &BlockLayout::isCut); }
    /// Lays out what lies between `top` and `bottom`, and frees the layout of the rest.
    void measure(int top, int bottom);
    /// After measure(), if the rest is out of sight and not merely painted already.
    void keepControlsBetween(int top, int bottom);
    void paint(QPainter &painter, const PaintState &state);

    TextPosition positionAt(QPoint point);
    /// The top of the paragraph, line or table row that holds `position`.
    int topOf(TextPosition position) const;
    Hotspot hotspotAt(QPoint point);
    /// Scrolls the code and tables between `top` and `bottom`. Returns whether any moved.
    bool scrollSideways(int top, int bottom, int distance);

private:
    struct Place {
        BlockView view;
        int fold = -1; ///< The FoldStart that it lies under.
        int depth = 0;
        bool isHidden = false;
    };

    void take(MarkdownStream::Edit edit);
    void put(int index, Block block);
    Place placeFor(int index, const Block &block) const;
    std::unique_ptr<BlockLayout> layoutFor(const Block &block, const BlockView &view) const;
    Hotspot footnoteAt(const QString &reference) const;
    int gapAbove(int index) const;
    int indentAt(int index, const Block &block) const;
    int widthAt(int index, const Block &block) const;
    QPoint originOf(int index) const;
    void noteHeight(int index);

    TextLook m_prose;
    int m_width = 0;
    int m_sideRoom = 0;
    std::optional<Toggles> m_toggles; ///< Set if it offers tools.
    bool m_unfoldsAll = false;
    bool m_isGrowing = false;
    std::vector<std::unique_ptr<BlockLayout>> m_blocks;
    std::vector<Place> m_places;
    Heights m_heights; ///< Each with the gap above it.
    IndexRange m_measured;
};

} // namespace sightglass
