#pragma once

#include "ui/markdown/heights.h"
#include "ui/markdown/interaction.h"
#include "ui/markdown/text_layout.h"

#include <QMargins>

#include <map>

namespace sightglass {

/// A block as a grid of texts: one column for prose and code, several for a table. Only the rows last
/// passed to measure() hold a layout; the others have the height last measured, or an estimate.
class BlockLayout
{
public:
    explicit BlockLayout(TextLook look);
    virtual ~BlockLayout() = default;

    const Block &block() const { return m_block; }
    /// Whether setBlock() can take it, which depends on all but its texts.
    bool canBecome(const Block &next) const;
    /// Keeps the layout of the texts that precede the first difference.
    void setBlock(Block next, int width);
    void replaceTextsAfter(size_t kept, std::vector<Text> texts);
    void setWidth(int width);
    int height() const;
    /// Whether some of it lies behind "Show all".
    bool isCut() const { return m_rows.total() > maxGridHeight(); }

    void measure(int top, int bottom);
    void release() { m_layouts.clear(); }
    /// `index` is that of the block in its document.
    void paint(QPainter &painter, const PaintState &state, int index);

    /// The position's block is left at 0.
    TextPosition positionAt(QPoint point);
    int topOf(int text) const;
    /// How far its first line lies below the usual place, as far as has been measured.
    int drop() const { return m_layouts.contains(0) ? m_layouts.at(0).drop() : 0; }
    virtual Hotspot hotspotAt(QPoint point);
    /// Returns whether it moved.
    bool scrollSideways(int distance);

protected:
    virtual QMargins margins() const { return {}; }
    virtual QMargins cellPadding() const { return {}; }
    virtual int maxGridHeight() const { return std::numeric_limits<int>::max(); }
    virtual std::vector<int> columnWidths(int available) { return {available}; }
    virtual TextLook lookOf(int text) const;
    virtual TextFormats colorsOf(int /*text*/) { return {}; }
    /// The texts from this one on have changed.
    virtual void forgetFrom(int /*text*/) {}
    virtual void paintFrame(QPainter &, const PaintState &);

    int width() const { return m_width; }
    int columnCount() const { return std::max(1, int(m_block.columns.size())); }
    const Heights &rows() const { return m_rows; }

private:
    QRect gridRect() const;
    QPoint originOf(int text) const;
    int textAt(QPoint point);
    TextLayout &layoutOf(int text);
    void arrangeColumns();
    void estimateFrom(int row);
    int overflow() const;
    QRect scrollHandle() const;

    Block m_block;
    TextLook m_look;
    int m_width = 0;
    Heights m_rows;
    std::vector<int> m_edges; ///< Of the columns.
    bool m_isArranged = false;
    std::map<int, TextLayout> m_layouts;
    int m_widestLine = 0;
    int m_scrolled = 0;
};

} // namespace sightglass
