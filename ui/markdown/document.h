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
    void setBlocks(std::vector<Block> blocks) { apply({.blocks = std::move(blocks)}); }

    void setWidth(int width);
    int height() const { return m_heights.total(); }
    /// Whether any block has more lines than it shows.
    bool isCut() const { return std::ranges::any_of(m_blocks, &BlockLayout::isCut); }
    /// Lays out what lies between `top` and `bottom`, and frees the layout of the rest.
    void measure(int top, int bottom);
    void paint(QPainter &painter, const PaintState &state);

    TextPosition positionAt(QPoint point);
    /// The top of the paragraph, line or table row that holds `position`.
    int topOf(TextPosition position) const;
    Hotspot hotspotAt(QPoint point);
    /// Scrolls the code and tables between `top` and `bottom`. Returns whether any moved.
    bool scrollSideways(int top, int bottom, int distance);

private:
    std::unique_ptr<BlockLayout> layoutFor(const Block &block) const;
    int gapAbove(int index) const;
    int widthFor(const Block &block) const;
    QPoint originOf(int index) const;
    void noteHeight(int index);

    TextLook m_prose;
    int m_width = 0;
    std::vector<std::unique_ptr<BlockLayout>> m_blocks;
    Heights m_heights; ///< Each with the gap above it.
    IndexRange m_measured;
};

} // namespace sightglass
