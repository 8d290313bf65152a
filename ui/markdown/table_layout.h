#pragma once

#include "ui/markdown/block_layout.h"

namespace sightglass {

/// A table between hairlines, whose columns share the width by what they hold.
class TableLayout : public BlockLayout
{
public:
    TableLayout();

private:
    QMargins margins() const override { return {1, 1, 1, 1}; }
    QMargins cellPadding() const override;
    int naturalWidth() override;
    std::vector<int> columnWidths(int available) override;
    TextLook lookOf(int text) const override;
    void forgetFrom(int text) override;
    void paintFrame(QPainter &painter, const PaintState &state) override;

    /// What each column would take with no line wrapped.
    std::vector<int> wantedWidths();

    std::vector<int> m_naturalWidths; ///< Of the first cells.
};

/// Widths that add up to `available` if they can without any falling below `minimum` or what it wants.
/// Narrow columns get all they want, and the wide ones wrap.
std::vector<int> shareWidth(std::vector<int> wanted, int available, int minimum);

} // namespace sightglass
