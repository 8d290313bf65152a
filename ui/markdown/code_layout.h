#pragma once

#include "ui/markdown/block_layout.h"

namespace sightglass {

/// Code in a card, under its label and a Copy button. A gutter has the numbers of its lines, or a diff's
/// signs.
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

    void paintHeader(QPainter &painter, const PaintState &state) const;
    void paintGutter(QPainter &painter, int index) const;

    int cappedHeight() const;
    bool exceedsCap() const;
    bool hasFooter() const { return exceedsCap() || block().foldsLines; }
    QString footerText() const;
    QRect copyButton() const;
    QRect showAllButton() const;

    const Language *m_language;
    int m_lineHeight;
    int m_gutterWidth;
    bool m_hasSigns; ///< It is a diff, whose caption counts the lines that have one.
    /// The region that is open where each line begins, as far as lines have been lexed.
    std::vector<const Language::Region *> m_openRegions{nullptr};
};

} // namespace sightglass
