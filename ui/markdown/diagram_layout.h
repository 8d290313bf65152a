#pragma once

#include "ui/diagrams/diagram.h"
#include "ui/markdown/code_layout.h"

namespace sightglass {

/// A Mermaid flowchart, which is code until it has a layout. Its picture then fills the margins around a
/// grid of no height, so that a selection that passes over it takes its source.
class DiagramLayout : public CodeLayout
{
public:
    using CodeLayout::CodeLayout;

    void prepare() override;

private:
    QMargins margins() const override;
    int maxGridHeight() const override { return isDrawn() ? 0 : CodeLayout::maxGridHeight(); }
    int naturalWidth() override;
    int contentWidth() const override;
    void forgetFrom(int text) override;
    void paintFrame(QPainter &painter, const PaintState &state) override;
    bool showsCode() const override { return !isDrawn(); }
    QString caption() const override;
    std::vector<Button> wantedButtons() const override;

    bool hasPicture() const { return m_diagram && m_diagram->layout; }
    bool isDrawn() const { return hasPicture() && !view().showsSource; }
    double scale() const;

    std::shared_ptr<const Diagram> m_diagram; ///< Null for another kind of diagram.
    bool m_isPrepared = false;
};

} // namespace sightglass
