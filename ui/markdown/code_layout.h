#pragma once

#include "ui/markdown/block_layout.h"
#include "ui/theme/icons.h"

#include <QCoreApplication>

namespace sightglass {

/// Code in a card, under its label and its buttons, which stay in view for as long as the code does. A gutter
/// has the numbers of its lines, or a diff's signs.
class CodeLayout : public BlockLayout
{
    Q_DECLARE_TR_FUNCTIONS(CodeLayout)

public:
    CodeLayout(const Block &block, const BlockView &view);

    Hotspot hotspotAt(QPoint point) override;
    std::vector<Hotspot> commands() const override;

protected:
    static constexpr int headerHeight = 32;
    static constexpr int padding = 13;

    struct Button {
        Hotspot hotspot;
        std::optional<Icon> icon; ///< Without one, it shows its name.
        bool isOn = false;
        QRect rect;
    };

    QMargins margins() const override;
    int maxGridHeight() const override;
    int naturalWidth() override;
    void forgetFrom(int text) override;
    void paintFrame(QPainter &painter, const PaintState &state) override;

    virtual bool showsCode() const { return true; }
    virtual QString caption() const { return block().caption; }
    /// From the right.
    virtual std::vector<Button> wantedButtons() const;
    const BlockView &view() const { return m_view; }

private:
    TextFormats colorsOf(int text) override;
    void paintOver(QPainter &painter, const PaintState &state) override;

    void paintGutter(QPainter &painter, int index) const;

    QRect header() const;
    std::vector<Button> buttons() const;
    bool canFold() const;
    bool isFolded() const { return m_view.isFolded && canFold(); }
    int cappedHeight() const;
    bool exceedsCap() const;
    bool hasFooter() const { return showsCode() && (exceedsCap() || block().foldsLines); }
    QString footerText() const;
    QRect showAllButton() const;

    BlockView m_view;
    const Language *m_language;
    int m_lineHeight;
    double m_letterWidth;
    int m_gutterWidth;
    bool m_hasSigns; ///< It is a diff, whose caption counts the lines that have one.
    /// The region that is open where each line begins, as far as lines have been lexed.
    std::vector<const Language::Region *> m_openRegions{nullptr};
    size_t m_countedLines = 0;
    int m_mostColumns = 0; ///< In those lines.
};

/// What a block of code is saved as, unless the reader says otherwise. It is never a path.
QString fileNameOf(const Block &code);
/// What Copy gives, and what is saved.
QString codeOf(const Block &code);

} // namespace sightglass
