#pragma once

#include "ui/markdown/block_layout.h"

namespace sightglass {

/// Code in a card, under its label and a Copy button.
class CodeLayout : public BlockLayout
{
public:
    explicit CodeLayout(const Block &block);

    Hotspot hotspotAt(QPoint point) override;

private:
    QMargins margins() const override;
    int maxGridHeight() const override;
    TextFormats colorsOf(int text) override;
    void forgetFrom(int text) override;
    void paintFrame(QPainter &painter, const PaintState &state) override;

    int cappedHeight() const;
    bool exceedsCap() const;
    QRect copyButton() const;
    QRect showAllButton() const;

    const Language *m_language;
    int m_lineHeight;
    /// The region that is open where each line begins, as far as lines have been lexed.
    std::vector<const Language::Region *> m_openRegions{nullptr};
};

} // namespace sightglass
