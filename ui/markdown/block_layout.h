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
    /// Takes as much of `room` as its content needs, beyond the width that was set.
    void widen(int room);
    int width() const { return m_width; }
    int height() const;
    /// Whether some of it lies behind "Show all".
    bool isCut() const { return m_rows.total() > maxGridHeight(); }

    /// It is about to be seen, and may do what would be too dear for every block of a document.
    virtual void prepare() {}
    void measure(int top, int bottom);
    /// Its buttons and its scroll handle keep between these.
    void setInView(int top, int bottom) { m_inView = {top, bottom}; }
    void release() { m_layouts.clear(); }
    /// `index` is that of the block in its document.
    void paint(QPainter &painter, const PaintState &state, int index);

    /// The position's block is left at 0.
    TextPosition positionAt(QPoint point);
    int topOf(int text) const;
    /// How far its first line lies below the usual place, as far as has been measured.
    int drop() const { return m_layouts.contains(0) ? m_layouts.at(0).drop() : 0; }
    virtual Hotspot hotspotAt(QPoint point);
    /// What its buttons do besides copying, for a menu.
    virtual std::vector<Hotspot> commands() const { return {}; }
    /// Returns whether it moved.
    bool scrollSideways(int distance);

protected:
    virtual QMargins margins() const { return {}; }
    virtual QMargins cellPadding() const { return {}; }
    virtual int maxGridHeight() const { return std::numeric_limits<int>::max(); }
    /// The width at which it would not be cramped.
    virtual int naturalWidth() { return 0; }
    /// Of what scrolls sideways.
    virtual int contentWidth() const;
    virtual std::vector<int> columnWidths(int available) { return {available}; }
    virtual TextLook lookOf(int text) const;
    virtual TextFormats colorsOf(int /*text*/) { return {}; }
    /// The texts from this one on have changed.
    virtual void forgetFrom(int /*text*/) {}
    virtual void paintFrame(QPainter &, const PaintState &);
    virtual void paintOver(QPainter &, const PaintState &) {}

    int topInView() const { return m_inView.first; }
    int scrolled() const { return m_scrolled; }
    int overflow() const;
    int columnCount() const { return std::max(1, int(m_block.columns.size())); }
    const Heights &rows() const { return m_rows; }

private:
    QRect gridRect() const;
    QPoint originOf(int text) const;
    int textAt(QPoint point);
    TextLayout &layoutOf(int text);
    void arrangeColumns();
    void estimateFrom(int row);
    void takeWidth(int width);
    QRect scrollHandle() const;

    Block m_block;
    TextLook m_look;
    int m_setWidth = 0;
    int m_width = 0;
    std::pair<int, int> m_inView{0, std::numeric_limits<int>::max()};
    Heights m_rows;
    std::vector<int> m_edges; ///< Of the columns.
    bool m_isArranged = false;
    std::map<int, TextLayout> m_layouts;
    int m_widestLine = 0;
    int m_scrolled = 0;
};

} // namespace sightglass
